import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { FreshRankings } from '../fresh-rankings.js';
import { Rankings } from '../rankings.js';

/** Today's, by id, of those of these players who have one. */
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
    const entries = (await this.rankings.ranked(latest)).filter(({ id }) => wanted.has(id));
    return new Map(entries.map(({ id, ratingTenths }) => [id, ratingTenths / 10]));
  }
}
