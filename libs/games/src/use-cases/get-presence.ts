import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { COMPUTER_ID, type GamePresence } from '#contract';
import { CurrentCaller, Endpoint, Route } from '#http';
import type { Caller } from '#principal';
import { isUnfinished } from '../domain/game.js';
import { GameNotStarted, GameOver, NotAParticipant } from '../domain/refusals.js';
import { GameRepository } from '../game.repository.js';
import { GAME_ID } from '../http/game-route.js';
import { Presence } from '../presence/presence.js';

export class GetPresence extends Query<GamePresence> {
  constructor(
    readonly caller: Caller,
    readonly gameId: string,
  ) {
    super();
  }
}

@QueryHandler(GetPresence)
export class GetPresenceHandler implements IQueryHandler<GetPresence> {
  constructor(
    private readonly games: GameRepository,
    private readonly presence: Presence,
  ) {}

  async execute({ caller: { by }, gameId }: GetPresence): Promise<GamePresence> {
    const game = await this.games.require(gameId);
    if (by.kind === 'player' && !Object.values(game.players).includes(by.playerId))
      throw new NotAParticipant();
    if (!isUnfinished(game)) throw new GameOver(game.status);
    if (game.status === 'waiting') throw new GameNotStarted();

    return { red: await this.isPresent(game.players.red), green: await this.isPresent(game.players.green) };
  }

  private async isPresent(playerId: string): Promise<boolean> {
    return playerId === COMPUTER_ID || this.presence.isPresent(playerId);
  }
}

@Controller()
export class GetPresenceRoute extends Route {
  @Get('v1/games/:id/presence')
  @GAME_ID
  @Endpoint({
    summary: 'See whether a live game’s players are there',
    description:
      'Only its players and keys may ask. The computer is always there. A connection whose network has gone counts until the node finds that it is broken.',
    access: 'member',
    tag: 'Games',
    reply: { description: 'Only for its players, and for keys.', schema: 'GamePresence' },
    problems: ['game-not-found', 'not-a-participant', 'game-not-started', 'game-over'],
  })
  getPresence(@CurrentCaller() caller: Caller, @Param('id') gameId: string): Promise<GamePresence> {
    return this.queries.execute(new GetPresence(caller, gameId));
  }
}
