import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ChangedGame } from '#contract';
import { unvoidGame } from '../domain/void-game.js';
import { type GameChange, GameRepository, type GameCaller, OnGame } from '../game.repository.js';
import { AdminCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';

export class UnvoidGame extends OnGame {}

@CommandHandler(UnvoidGame)
export class UnvoidGameHandler implements ICommandHandler<UnvoidGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller }: UnvoidGame): Promise<GameChange> {
    return this.games.act(caller, { command: 'UnvoidGame' }, (game) => unvoidGame(game, caller));
  }
}

@Controller()
export class UnvoidGameRoute extends GameRoute {
  @Post('v1/admin/games/:id/unvoid')
  @AdminCommand('Put a voided result back', ['game-not-finished', 'game-corrected'])
  unvoidGame(@CallerOnGame() caller: GameCaller, @Body() body: GameCommandBody): Promise<ChangedGame> {
    return this.send(new UnvoidGame(body.on(caller)));
  }
}
