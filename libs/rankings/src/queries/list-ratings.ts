import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Outcome, Page, PageRequest, Period, RatingChange } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { toPage } from '#http';
import { nameSql, PlayerDirectory } from '#players';
import { tenths } from '../standing.js';
import { filterParameters, IS_WANTED } from './result-filter.js';

const HISTORY = `
  SELECT position, game_id AS "gameId", finished_at AS at, outcome, rating, deviation,
         opponent_id AS id, ${nameSql('opponent_id')} AS name
    FROM results
   WHERE ${IS_WANTED} AND player_id = $4 AND position > $5
   ORDER BY position LIMIT $6`;

interface Row {
  readonly position: number;
  readonly gameId: string;
  readonly at: Date;
  readonly outcome: Outcome;
  readonly rating: number;
  readonly deviation: number;
  readonly id: string;
  readonly name: string | null;
}

export class ListRatings extends Query<Projected<Page<RatingChange>>> {
  constructor(
    readonly idOrName: string,
    readonly request: Period & PageRequest & { limit: number },
  ) {
    super();
  }
}

@QueryHandler(ListRatings)
export class ListRatingsHandler implements IQueryHandler<ListRatings> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ idOrName, request }: ListRatings): Promise<Projected<Page<RatingChange>>> {
    const { cursor = '0', limit } = request;
    const player = await this.players.requireUnerased(idOrName);
    const eventsBehind = await this.projections.untilFresh('rankings');
    const rows = await this.database.query<Row[]>(HISTORY, [
      ...filterParameters(request),
      player.id,
      cursor,
      limit + 1,
    ]);

    const { items, next } = toPage(rows, limit, ({ position }) => String(position));
    return { value: { items: items.map(changeView), next }, eventsBehind };
  }
}

function changeView({ gameId, at, id, name, outcome, rating, deviation }: Row): RatingChange {
  return {
    gameId,
    at: at.toISOString(),
    opponent: { id, name },
    outcome,
    rating: tenths(rating) / 10,
    ratingDeviation: tenths(deviation) / 10,
  };
}
