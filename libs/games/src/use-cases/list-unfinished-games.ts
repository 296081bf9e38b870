import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { NIL } from 'uuid';
import { Database } from '#database';
import { livePositionSql, type Projected, Projections, readPages } from '#event-store';
import type { Game } from '../domain/game.js';
import { fromSnapshot, type Snapshot } from '../projection/snapshot.js';

/** Each may be a full board of the largest size. */
const PAGE = 25;

const inSeat = (seat: string): string => `
  SELECT created_at, id, state FROM games
   WHERE ${seat} = $1 AND status IN ('waiting', 'playing') AND (created_at, id) > ($2, $3)
   ORDER BY created_at, id LIMIT ${PAGE}`;

// One statement, so that the games are as of the position.
const UNFINISHED = `
  SELECT ${livePositionSql(`'games'`)} AS position, coalesce(json_agg(state ORDER BY created_at, id), '[]') AS games
    FROM ((${inSeat('first_player')}) UNION ALL (${inSeat('second_player')}) ORDER BY created_at, id LIMIT ${PAGE}) AS page`;

type Key = Pick<Game, 'createdAt' | 'id'>;

interface Page {
  readonly position: number;
  readonly games: Game[];
  readonly isLast: boolean;
}

/** The first page is as of the position, and each later one as of when it is asked for. None is empty. */
type GamesAt = Projected<{ position: number; pages: AsyncIterable<Game[]> }>;

/** A player's, with their invitations, oldest first. Others decide how many those are, so they come in pages. */
export class ListUnfinishedGames extends Query<GamesAt> {
  constructor(readonly playerId: string) {
    super();
  }
}

/** One page of them, for a caller who keeps nothing between pages. It does not wait for the projection. */
export class GetUnfinishedGamesPage extends Query<Page> {
  constructor(
    readonly playerId: string,
    readonly after?: Key,
  ) {
    super();
  }
}

@QueryHandler(ListUnfinishedGames)
export class ListUnfinishedGamesHandler implements IQueryHandler<ListUnfinishedGames> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
  ) {}

  async execute({ playerId }: ListUnfinishedGames): Promise<GamesAt> {
    const eventsBehind = await this.projections.untilFresh('games');
    const { position, games } = await pageAfter(this.database, playerId);
    const pages = readPages<Game>(PAGE, async (last) =>
      last ? (await pageAfter(this.database, playerId, last)).games : games,
    );
    return { value: { position, pages }, eventsBehind };
  }
}

@QueryHandler(GetUnfinishedGamesPage)
export class GetUnfinishedGamesPageHandler implements IQueryHandler<GetUnfinishedGamesPage> {
  constructor(private readonly database: Database) {}

  execute({ playerId, after }: GetUnfinishedGamesPage): Promise<Page> {
    return pageAfter(this.database, playerId, after);
  }
}

async function pageAfter(database: Database, playerId: string, last?: Key): Promise<Page> {
  const [{ position, games }] = await database.query<[{ position: number; games: Snapshot[] }]>(UNFINISHED, [
    playerId,
    last?.createdAt ?? '-infinity',
    last?.id ?? NIL,
  ]);
  return { position, games: games.map(fromSnapshot), isLast: games.length < PAGE };
}
