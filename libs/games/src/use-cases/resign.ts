import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ChangedGame } from '#contract';
import { resign } from '../domain/resign.js';
import { type GameChange, GameRepository, type GameCaller, OnGame } from '../game.repository.js';
import { GameCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';

export class Resign extends OnGame {}

@CommandHandler(Resign)
export class ResignHandler implements ICommandHandler<Resign> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller }: Resign): Promise<GameChange> {
    return this.games.act(caller, { command: 'Resign' }, (game, now) => resign(game, caller, now));
  }
}

@Controller()
export class ResignRoute extends GameRoute {
  @Post('v1/games/:id/resign')
  @GameCommand('Resign', ['not-a-participant', 'game-not-started'])
  resign(@CallerOnGame() caller: GameCaller, @Body() body: GameCommandBody): Promise<ChangedGame> {
    return this.send(new Resign(body.on(caller)));
  }
}
