import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { GameEvent, Page } from '#contract';
import { Endpoint, Route, toPage } from '#http';
import { PlayerDirectory } from '#players';
import { eventView, playersOf } from '../game-view.js';
import { readGameId } from '../game.aggregate.js';
import { GameRepository } from '../game.repository.js';
import { GAME_ID } from '../http/game-route.js';
import { eventListText } from '../http/game-text.js';
import { EventListQuery } from '../http/request.dto.js';

export class ListGameEvents extends Query<Page<GameEvent>> {
  constructor(
    readonly gameId: string,
    readonly page: EventListQuery,
  ) {
    super();
  }
}

@QueryHandler(ListGameEvents)
export class ListGameEventsHandler implements IQueryHandler<ListGameEvents> {
  constructor(
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ gameId, page: { cursor = '0', limit } }: ListGameEvents): Promise<Page<GameEvent>> {
    const history = await this.games.history(readGameId(gameId), Number(cursor), limit + 1);
    // Read second, so that it knows every player whom those events mention.
    const game = await this.games.require(gameId);
    const names = await this.players.namesOf(playersOf(game));

    const events = history.map((event) => eventView(event, game, names));
    return toPage(events, limit, ({ version }) => String(version));
  }
}

@Controller()
export class ListGameEventsRoute extends Route {
  @Get('v1/games/:id/events')
  @GAME_ID
  @Endpoint({
    summary: 'List the events of a game',
    access: 'reader',
    tag: 'Games',
    reply: { description: 'Events, oldest first.', schema: 'EventPage', text: eventListText },
    problems: ['game-not-found'],
  })
  listGameEvents(@Param('id') gameId: string, @QueryString() page: EventListQuery): Promise<Page<GameEvent>> {
    return this.queries.execute(new ListGameEvents(gameId, page));
  }
}
