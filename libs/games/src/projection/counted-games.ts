import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { EventStore, giveWay, Projections } from '#event-store';
import { Unavailable } from '#http';
import { PlayerDirectory } from '#players';
import { type CountedGame, dayOf, REACH_MS, requireNotRecorded } from '../domain/ambiguity.js';
import type { PairedRecord } from '../domain/paired-record.js';

const RECORDED = `
  SELECT id, first_player AS first, second_player AS second, created_at AS "playedAt", state -> 'moves' AS moves,
         state -> 'players' ->> (state -> 'result' ->> 'winner') AS winner
    FROM games
   WHERE status = 'finished' AND NOT voided AND state ->> 'recorded' = 'true'`;

const BETWEEN = `${RECORDED}
     AND tournament_id IS NOT NULL AND created_at BETWEEN $1 AND $2
   ORDER BY created_at, id`;

const BY_HAND = `${RECORDED}
     AND tournament_id IS NULL AND first_player = ANY ($1) AND second_player = ANY ($1) AND created_at >= $2
   ORDER BY created_at DESC, id DESC`;

interface Row {
  readonly id: string;
  readonly first: string;
  readonly second: string;
  readonly playedAt: Date;
  readonly moves: number[];
  readonly winner: string | null;
}

/** Who met, by their ids, and when. */
export interface Meeting {
  readonly first: string;
  readonly second: string;
  readonly playedAt?: string;
  readonly tz?: string;
}

/** Finds recorded games, so that none counts twice: once from a tournament at real boards, and once by hand. */
@Injectable()
export class CountedGames {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  /** For each meeting, those of its players on its day: whoever began, and under any account that a merge has joined. */
  async of(meetings: readonly (Meeting | undefined)[]): Promise<CountedGame[][]> {
    const now = this.store.log.now();
    const timeOf = ({ playedAt }: Meeting): number => (playedAt ? Date.parse(playedAt) : now);
    const rows = await this.around(meetings.flatMap((meeting) => (meeting ? timeOf(meeting) : [])));

    const accounts = new Map<string, string[]>();
    const found: CountedGame[][] = [];
    for (const meeting of meetings) {
      const near = meeting ? rows.filter((row) => Math.abs(+row.playedAt - timeOf(meeting)) <= REACH_MS) : [];
      found.push(
        meeting && near.length > 0 ? await this.among(near, meeting, timeOf(meeting), accounts) : [],
      );
    }
    return found;
  }

  /**
   * Gives a pure check for a tournament's new game of these two. It is compared with all that were played since the day
   * of `createdAt`, because a result may be set days after its game.
   */
  async checkAgainstHand(
    pair: readonly string[],
    createdAt: string,
  ): Promise<(record: PairedRecord) => void> {
    const accounts = new Map<string, string[]>();
    for (const id of pair) accounts.set(id, await this.players.accountsOf(id));
    await this.requireFresh();
    const since = new Date(Date.parse(createdAt) - REACH_MS);
    const rows = await this.database.query<Row[]>(BY_HAND, [[...accounts.values()].flat(), since]);
    return (record) => requireNotRecorded(record, gamesOf(record, rows, accounts));
  }

  private async requireFresh(): Promise<void> {
    if ((await this.projections.untilFresh('games')) > 0)
      throw new Unavailable('The list of games is behind the log, so this game could count twice.');
  }

  private async around(times: readonly number[]): Promise<Row[]> {
    if (times.length === 0) return [];
    await this.requireFresh();
    const [from, to] = [Math.min(...times) - REACH_MS, Math.max(...times) + REACH_MS];
    return this.database.query<Row[]>(BETWEEN, [new Date(from), new Date(to)]);
  }

  private async among(
    rows: readonly Row[],
    { first, second, tz }: Meeting,
    time: number,
    accounts: Map<string, string[]>,
  ): Promise<CountedGame[]> {
    await giveWay();
    for (const id of [first, second])
      if (!accounts.has(id)) accounts.set(id, await this.players.accountsOf(id));

    const { from, to } = dayOf(time, tz);
    const ofThatDay = rows.filter(({ playedAt }) => +playedAt >= from && +playedAt < to);
    return gamesOf({ first, second }, ofThatDay, accounts);
  }
}

function gamesOf(
  { first, second }: Meeting,
  rows: readonly Row[],
  accounts: ReadonlyMap<string, readonly string[]>,
): CountedGame[] {
  const seatOf = (id: string): 'first' | 'second' | undefined => {
    if (accounts.get(first)?.includes(id)) return 'first';
    return accounts.get(second)?.includes(id) ? 'second' : undefined;
  };
  return rows
    .filter((row) => seatOf(row.first) && seatOf(row.second) && seatOf(row.first) !== seatOf(row.second))
    .map(({ id, winner, moves }) => ({
      gameId: id,
      winner: (winner ? seatOf(winner) : undefined) ?? 'draw',
      moves,
    }));
}
