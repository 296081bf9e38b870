import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { GameEvent, Page, PageRequest } from '#contract';
import { toPage } from '#http';
import { PlayerDirectory } from '#players';
import { eventView, playersOf } from '../game-view.js';
import { readGameId } from '../game.aggregate.js';
import { GameRepository } from '../game.repository.js';

export class ListGameEvents extends Query<Page<GameEvent>> {
  constructor(
    readonly gameId: string,
    readonly page: PageRequest & { limit: number },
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
