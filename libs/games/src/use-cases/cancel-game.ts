import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ChangedGame } from '#contract';
import { cancelGame } from '../domain/cancel-game.js';
import { type GameChange, GameRepository, type GameCaller, OnGame } from '../game.repository.js';
import { GameCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';

export class CancelGame extends OnGame {}

@CommandHandler(CancelGame)
export class CancelGameHandler implements ICommandHandler<CancelGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller }: CancelGame): Promise<GameChange> {
    return this.games.act(caller, { command: 'CancelGame' }, (game, now) => cancelGame(game, caller, now));
  }
}

@Controller()
export class CancelGameRoute extends GameRoute {
  @Post('v1/games/:id/cancel')
  @GameCommand('Withdraw or decline a waiting game', ['not-a-participant', 'game-started'])
  cancelGame(@CallerOnGame() caller: GameCaller, @Body() body: GameCommandBody): Promise<ChangedGame> {
    return this.send(new CancelGame(body.on(caller)));
  }
}
