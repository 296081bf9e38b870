import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { FreshRankings } from '../fresh-rankings.js';
import { ALL_TIME_OF_BOTS, Rankings } from '../rankings.js';

/** Today's, by id, of those of these players who have one. A bot's is that among bots. */
export class GetRatings extends Query<Map<string, number>> {
  constructor(readonly playerIds: readonly string[]) {
    super();
  }
}

@QueryHandler(GetRatings)
export class GetRatingsHandler implements IQueryHandler<GetRatings> {
  constructor(
    private readonly fresh: FreshRankings,
    private readonly rankings: Rankings,
  ) {}

  async execute({ playerIds }: GetRatings): Promise<Map<string, number>> {
    const [wanted, { value: latest }] = [new Set(playerIds), await this.fresh.read()];
    const tables = [await this.rankings.ranked(latest), await this.rankings.ranked(latest, ALL_TIME_OF_BOTS)];
    const entries = tables.flat().filter(({ id }) => wanted.has(id));
    return new Map(entries.map(({ id, ratingTenths }) => [id, ratingTenths / 10]));
  }
}
