import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Page } from '#contract';
import type { Projected } from '#event-store';
import { toPage } from '#http';
import { TournamentList } from '../projection/tournament-list.js';

/** The ids of the tournaments in whose standings a player is, the last created first. */
export class ListEntered extends Query<Projected<Page<string>>> {
  constructor(
    readonly playerId: string,
    readonly page: { readonly cursor?: string; readonly limit: number },
  ) {
    super();
  }
}

@QueryHandler(ListEntered)
export class ListEnteredHandler implements IQueryHandler<ListEntered> {
  constructor(private readonly list: TournamentList) {}

  async execute({ playerId, page: { cursor, limit } }: ListEntered): Promise<Projected<Page<string>>> {
    const { value, eventsBehind } = await this.list.enteredBy(playerId, cursor, limit + 1);
    return { value: toPage(value, limit, (id) => id), eventsBehind };
  }
}
