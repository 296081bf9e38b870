import type { EntityManager } from 'typeorm';
import { ALL_BOARDS } from './history-rows.js';

const COUNT = `
  INSERT INTO day_rows AS stored (generation, board, day, games, changed_at)
  SELECT $1, scope, ("finishedAt" AT TIME ZONE 'UTC')::date, sum(games), max(position)
    FROM json_to_recordset($2) AS (board text, "finishedAt" timestamptz, games integer, position bigint),
         unnest(ARRAY[board, '${ALL_BOARDS}']) AS scope
   GROUP BY 2, 3
      ON CONFLICT (generation, board, day) DO UPDATE SET games = stored.games + excluded.games, changed_at = excluded.changed_at`;

/** The event at `position` makes a game count, or stop counting. */
export interface DayChange {
  readonly board: string;
  readonly finishedAt: string | Date;
  readonly games: 1 | -1;
  readonly position: number;
}

export async function countDays(
  changes: readonly DayChange[],
  generation: number,
  transaction: EntityManager,
): Promise<void> {
  await transaction.query(COUNT, [generation, JSON.stringify(changes)]);
}
