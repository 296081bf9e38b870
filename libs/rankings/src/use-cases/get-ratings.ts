import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Database } from '#database';
import { Projections } from '#event-store';

const RATINGS = 'SELECT player_id AS id, rating_tenths AS tenths FROM standings WHERE player_id = ANY ($1)';

/** Today's, by id, of those of these players who have one. */
export class GetRatings extends Query<Map<string, number>> {
  constructor(readonly playerIds: readonly string[]) {
    super();
  }
}

@QueryHandler(GetRatings)
export class GetRatingsHandler implements IQueryHandler<GetRatings> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
  ) {}

  async execute({ playerIds }: GetRatings): Promise<Map<string, number>> {
    await this.projections.untilFresh('rankings');
    const rows = await this.database.query<{ id: string; tenths: number }[]>(RATINGS, [playerIds]);
    return new Map(rows.map(({ id, tenths }) => [id, tenths / 10]));
  }
}
