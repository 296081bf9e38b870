import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { IsIn } from 'class-validator';
import { type ChangedGame, type Winner, WINNERS } from '#contract';
import { adjudicate } from '../domain/adjudicate.js';
import { type GameChange, GameRepository, type GameCaller } from '../game.repository.js';
import { AdminCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { NotedGameCommandBody } from '../http/request.dto.js';

@ApiSchema({ name: 'AdjudicationRequest' })
class AdjudicationBody extends NotedGameCommandBody {
  @IsIn(WINNERS) winner!: Winner;
}

export class Adjudicate extends Command<GameChange> {
  constructor(
    readonly caller: GameCaller,
    readonly winner: Winner,
  ) {
    super();
  }
}

@CommandHandler(Adjudicate)
export class AdjudicateHandler implements ICommandHandler<Adjudicate> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller, winner }: Adjudicate): Promise<GameChange> {
    return this.games.act(caller, { command: 'Adjudicate', winner }, (game, now) =>
      adjudicate(game, caller, winner, now),
    );
  }
}

@Controller()
export class AdjudicateRoute extends GameRoute {
  @Post('v1/admin/games/:id/adjudicate')
  @AdminCommand('End a live game with a result', ['game-not-started', 'game-over'])
  adjudicate(@CallerOnGame() caller: GameCaller, @Body() body: AdjudicationBody): Promise<ChangedGame> {
    return this.send(new Adjudicate(body.on(caller), body.winner));
  }
}
