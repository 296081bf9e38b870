import { Injectable } from '@nestjs/common';
import { v7 as uuidv7 } from 'uuid';
import { timeOfId } from '#contract';
import { Database } from '#database';
import { EventStore, giveWay, Projections } from '#event-store';
import { PlayerDirectory } from '#players';
import { type CountedGame, mayBeOf, REACH_MS, requireNotRecorded } from '../domain/ambiguity.js';
import type { PairedRecord } from '../domain/paired-record.js';

const RECORDED = `
  SELECT id, first_player AS first, second_player AS second, created_at AS "playedAt", state -> 'moves' AS moves,
         state -> 'players' ->> (state -> 'result' ->> 'winner') AS winner, tournament_id AS "tournamentId"
    FROM games
   WHERE status = 'finished' AND NOT voided AND state ->> 'recorded' = 'true'`;

// A tournament's id begins with the time of its creation.
const OF_TOURNAMENTS = `${RECORDED}
     AND tournament_id IS NOT NULL AND created_at >= $1 AND (created_at <= $2 OR tournament_id <= $3)`;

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
  readonly tournamentId: string;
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

  /** For each meeting, those of its players that may be of its day: whoever began, and under any account that a merge has joined. */
  async of(meetings: readonly (Meeting | undefined)[]): Promise<CountedGame[][]> {
    const now = this.store.log.now();
    const timeOf = ({ playedAt }: Meeting): number => (playedAt ? Date.parse(playedAt) : now);
    const rows = await this.around(meetings.flatMap((meeting) => (meeting ? timeOf(meeting) : [])));

    const accounts = new Map<string, string[]>();
    const found: CountedGame[][] = [];
    for (const meeting of meetings)
      found.push(meeting && rows.size > 0 ? await this.among(rows, meeting, timeOf(meeting), accounts) : []);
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

  private requireFresh(): Promise<void> {
    return this.projections.requireFresh('games', 'this game could count twice');
  }

  /** By who began them. */
  private async around(times: readonly number[]): Promise<Map<string, Row[]>> {
    const byFirst = new Map<string, Row[]>();
    if (times.length === 0) return byFirst;

    await this.requireFresh();
    const [from, to] = [Math.min(...times) - REACH_MS, Math.max(...times) + REACH_MS];
    const parameters = [new Date(from), new Date(to), uuidv7({ msecs: Math.max(to, 0) })];
    for (const row of await this.database.query<Row[]>(OF_TOURNAMENTS, parameters)) {
      const begun = byFirst.get(row.first) ?? [];
      begun.push(row);
      byFirst.set(row.first, begun);
    }
    return byFirst;
  }

  private async among(
    byFirst: ReadonlyMap<string, readonly Row[]>,
    { first, second, tz }: Meeting,
    time: number,
    accounts: Map<string, string[]>,
  ): Promise<CountedGame[]> {
    await giveWay();
    for (const id of [first, second])
      if (!accounts.has(id)) accounts.set(id, await this.players.accountsOf(id));

    const ids = new Set([first, second].flatMap((id) => accounts.get(id) ?? []));
    const ofPair = [...ids].flatMap((id) => byFirst.get(id) ?? []).filter((row) => ids.has(row.second));
    if (ofPair.length === 0) return [];

    const mayBe = mayBeOf(time, tz);
    const ofThatDay = ofPair
      .filter(({ playedAt, tournamentId }) => mayBe(+playedAt, timeOfId(tournamentId)))
      .sort((a, b) => +a.playedAt - +b.playedAt || a.id.localeCompare(b.id));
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
