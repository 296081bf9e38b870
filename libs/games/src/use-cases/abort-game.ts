import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ChangedGame } from '#contract';
import { abortGame } from '../domain/abort-game.js';
import { type GameChange, GameRepository, type GameCaller, OnGame } from '../game.repository.js';
import { GameCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';

export class AbortGame extends OnGame {}

@CommandHandler(AbortGame)
export class AbortGameHandler implements ICommandHandler<AbortGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller }: AbortGame): Promise<GameChange> {
    return this.games.act(caller, { command: 'AbortGame' }, (game, now) => abortGame(game, caller, now));
  }
}

@Controller()
export class AbortGameRoute extends GameRoute {
  @Post('v1/games/:id/abort')
  @GameCommand('Cancel a game before both players have moved', [
    'not-a-participant',
    'game-not-started',
    'game-started',
  ])
  abortGame(@CallerOnGame() caller: GameCaller, @Body() body: GameCommandBody): Promise<ChangedGame> {
    return this.send(new AbortGame(body.on(caller)));
  }
}
