import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Ranking, RankingRequest } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { cursorAt, readCursor, toPage } from '#http';
import { PlayerDirectory } from '#players';
import { figuresView, type StoredFigures } from '../figures.js';
import { rankingSql } from './ranking-sql.js';
import { filterParameters } from './result-filter.js';

interface Row extends StoredFigures {
  readonly id: string;
  readonly name: string | null;
  readonly score: number;
}

/** A run of the ranking. `above` players have more than its first row's score, and `tied` have just that. */
interface Run {
  readonly total: number;
  readonly above: number;
  readonly tied: number;
  readonly rows: readonly Row[];
}

export class GetRanking extends Query<Projected<Ranking>> {
  constructor(readonly request: RankingRequest & { limit: number }) {
    super();
  }
}

@QueryHandler(GetRanking)
export class GetRankingHandler implements IQueryHandler<GetRanking> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ request }: GetRanking): Promise<Projected<Ranking>> {
    const { sort = 'points', around, cursor, limit } = request;
    const after = cursor === undefined ? undefined : readCursor(cursor);
    const centre = around === undefined || after ? undefined : (await this.players.require(around)).id;
    const filter = filterParameters(request);

    const eventsBehind = await this.projections.untilFresh('rankings');
    const [run] = await this.database.query<[Run]>(
      rankingSql(sort, filter.some(Boolean), after ? 'after' : centre ? 'around' : 'top'),
      [...filter, limit, after?.id ?? centre, after?.number],
    );

    const rows = ranked(run);
    const page = toPage(centre ? centredOn(centre, rows, limit) : rows, limit, ({ row }) =>
      cursorAt(row.score, row.id),
    );
    const items = page.items.map(({ rank, row }) => ({
      rank,
      player: { id: row.id, name: row.name },
      ...figuresView(row),
    }));
    return { value: { items, next: page.next, total: run.total }, eventsBehind };
  }
}

/** The run may begin within a tie. Every later tie begins within the run. */
function ranked({ above, tied, rows }: Run): { rank: number; row: Row }[] {
  const tiedBeforeRun = tied - rows.filter(({ score }) => score === rows[0]?.score).length;
  let rank = above + 1;
  return rows.map((row, index) => {
    if (index > 0 && row.score !== rows[index - 1]?.score) rank = above + tiedBeforeRun + index + 1;
    return { rank, row };
  });
}

/** Drops leading rows, so that the player is in the middle of the page, or as near it as a full page allows. */
function centredOn<Item extends { row: Row }>(playerId: string, items: Item[], limit: number): Item[] {
  const centred = items.findIndex(({ row }) => row.id === playerId) - Math.floor((limit - 1) / 2);
  return items.slice(Math.max(0, Math.min(centred, items.length - limit)));
}
