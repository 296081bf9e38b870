import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ChangedGame } from '#contract';
import { resign } from '../domain/resign.js';
import { type GameChange, GameRepository, type GameTarget, OnGame } from '../game.repository.js';
import { GameCommand, GameRoute, Target } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';

export class Resign extends OnGame {}

@CommandHandler(Resign)
export class ResignHandler implements ICommandHandler<Resign> {
  constructor(private readonly games: GameRepository) {}

  execute({ target }: Resign): Promise<GameChange> {
    return this.games.act(target, { command: 'Resign' }, (game, now) => resign(game, target, now));
  }
}

@Controller()
export class ResignRoute extends GameRoute {
  @Post('v1/games/:id/resign')
  @GameCommand('Resign', ['not-a-participant', 'game-not-started'])
  resign(@Target() target: GameTarget, @Body() body: GameCommandBody): Promise<ChangedGame> {
    return this.send(new Resign(body.on(target)));
  }
}
