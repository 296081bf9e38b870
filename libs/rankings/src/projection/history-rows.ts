import type { EntityManager } from 'typeorm';
import type { Logged } from '#event-store';
import { NO_GAMES, POINTS, type Tally, tenths } from '../standing.js';
import type { Row } from './standing-rows.js';

/** The name under which all boards are counted together. */
export const ALL_BOARDS = '';

/** Of a row of `history_rows`. */
export const TALLY_COLUMNS = `
  ${POINTS.win} * wins + ${POINTS.draw} * draws AS points, wins, draws, losses, streak, best_streak AS "bestStreak"`;

const TALLIES = `
  SELECT wanted.id AS "playerId", wanted.board, ${TALLY_COLUMNS}
    FROM (SELECT DISTINCT * FROM unnest($2::uuid[], $3::text[]) AS given (id, board)) AS wanted,
         LATERAL (SELECT wins, draws, losses, streak, best_streak FROM history_rows
                   WHERE generation = $1 AND board = wanted.board AND player_id = wanted.id
                   ORDER BY position DESC LIMIT 1) AS latest`;

// A row's time is the latest so far, and not its event's own. Clocks differ, and a time must lead to one position.
const APPEND = `
  INSERT INTO history_rows (generation, at, position, board, player_id, wins, draws, losses, streak, best_streak,
                            rating_tenths, deviation, suspended)
  SELECT $1,
         CASE WHEN at IS NOT NULL THEN greatest(
           max(at) OVER (ORDER BY position),
           (SELECT at FROM history_rows WHERE generation = $1 AND at IS NOT NULL ORDER BY at DESC LIMIT 1)) END,
         position, board, "playerId", wins, draws, losses, streak, "bestStreak", tenths, deviation, suspended
    FROM json_to_recordset($2)
      AS (at timestamptz, position bigint, board text, "playerId" uuid, wins integer, draws integer, losses integer,
          streak integer, "bestStreak" integer, tenths integer, deviation float8, suspended boolean)`;

type Cause = Pick<Logged, 'position' | 'at'>;

export interface OnBoard {
  readonly playerId: string;
  readonly board: string;
}

/** Each change of a player's figures, which is never changed again. */
export class HistoryRows {
  private readonly rows: object[] = [];
  private readonly tallies = new Map<string, Tally>();

  constructor(
    private readonly generation: number,
    private readonly transaction: EntityManager,
  ) {}

  async loadTallies(wanted: readonly OnBoard[]): Promise<void> {
    const rows = await this.transaction.query<(OnBoard & Tally)[]>(TALLIES, [
      this.generation,
      wanted.map(({ playerId }) => playerId),
      wanted.map(({ board }) => board),
    ]);
    for (const row of rows) this.tallies.set(keyOf(row), row);
  }

  tallyOf(whose: OnBoard): Tally {
    return this.tallies.get(keyOf(whose)) ?? NO_GAMES;
  }

  addStanding({ position, at }: Cause, standing: Row): void {
    this.rows.push({ position, at, board: ALL_BOARDS, tenths: tenths(standing.rating), ...standing });
  }

  addTally({ position }: Cause, whose: OnBoard, tally: Tally): void {
    this.tallies.set(keyOf(whose), tally);
    this.rows.push({ position, ...whose, ...tally });
  }

  async save(): Promise<void> {
    await this.transaction.query(APPEND, [this.generation, JSON.stringify(this.rows)]);
  }
}

function keyOf({ playerId, board }: OnBoard): string {
  return `${playerId} ${board}`;
}
