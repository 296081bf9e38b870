import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { FreshRankings } from '../fresh-rankings.js';
import { ALL_TIME, Rankings } from '../rankings.js';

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
    const { value: latest } = await this.fresh.read();
    const figures = await this.rankings.withTable(latest, ALL_TIME, (table) =>
      playerIds.flatMap((id) => table.figuresOf(id) ?? []),
    );
    return new Map(figures.map(({ id, ratingTenths }) => [id, ratingTenths / 10]));
  }
}
