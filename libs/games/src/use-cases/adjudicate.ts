import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { IsIn } from 'class-validator';
import { type ChangedGame, type Winner, WINNERS } from '#contract';
import { adjudicate } from '../domain/adjudicate.js';
import { type GameChange, GameRepository, type GameTarget } from '../game.repository.js';
import { AdminCommand, GameRoute, Target } from '../http/game-route.js';
import { NotedGameCommandBody } from '../http/request.dto.js';

@ApiSchema({ name: 'AdjudicationRequest' })
class AdjudicationBody extends NotedGameCommandBody {
  @IsIn(WINNERS) winner!: Winner;
}

export class Adjudicate extends Command<GameChange> {
  constructor(
    readonly target: GameTarget,
    readonly winner: Winner,
  ) {
    super();
  }
}

@CommandHandler(Adjudicate)
export class AdjudicateHandler implements ICommandHandler<Adjudicate> {
  constructor(private readonly games: GameRepository) {}

  execute({ target, winner }: Adjudicate): Promise<GameChange> {
    return this.games.act(target, { command: 'Adjudicate', winner }, (game, now) =>
      adjudicate(game, target, winner, now),
    );
  }
}

@Controller()
export class AdjudicateRoute extends GameRoute {
  @Post('v1/admin/games/:id/adjudicate')
  @AdminCommand('End a live game with a result', ['game-not-started', 'game-over'])
  adjudicate(@Target() target: GameTarget, @Body() body: AdjudicationBody): Promise<ChangedGame> {
    return this.send(new Adjudicate(body.on(target), body.winner));
  }
}
