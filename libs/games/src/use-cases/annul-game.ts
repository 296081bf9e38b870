import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ChangedGame } from '#contract';
import { annul } from '../domain/adjudicate.js';
import { type GameChange, GameRepository, type GameCaller, OnGame } from '../game.repository.js';
import { AdminCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { NotedGameCommandBody } from '../http/request.dto.js';

export class AnnulGame extends OnGame {}

@CommandHandler(AnnulGame)
export class AnnulGameHandler implements ICommandHandler<AnnulGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller }: AnnulGame): Promise<GameChange> {
    return this.games.act(caller, { command: 'AnnulGame' }, (game, now) => annul(game, caller, now));
  }
}

@Controller()
export class AnnulGameRoute extends GameRoute {
  @Post('v1/admin/games/:id/cancel')
  @AdminCommand('End a waiting or live game with no result', ['game-over'])
  annulGame(@CallerOnGame() caller: GameCaller, @Body() body: NotedGameCommandBody): Promise<ChangedGame> {
    return this.send(new AnnulGame(body.on(caller)));
  }
}
