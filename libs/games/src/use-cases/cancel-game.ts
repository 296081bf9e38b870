import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ChangedGame } from '#contract';
import { cancelGame } from '../domain/cancel-game.js';
import { type GameChange, GameRepository, type GameTarget, OnGame } from '../game.repository.js';
import { GameCommand, GameRoute, Target } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';

export class CancelGame extends OnGame {}

@CommandHandler(CancelGame)
export class CancelGameHandler implements ICommandHandler<CancelGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ target }: CancelGame): Promise<GameChange> {
    return this.games.act(target, { command: 'CancelGame' }, (game, now) => cancelGame(game, target, now));
  }
}

@Controller()
export class CancelGameRoute extends GameRoute {
  @Post('v1/games/:id/cancel')
  @GameCommand('Withdraw or decline a waiting game', ['not-a-participant', 'game-started'])
  cancelGame(@Target() target: GameTarget, @Body() body: GameCommandBody): Promise<ChangedGame> {
    return this.send(new CancelGame(body.on(target)));
  }
}
