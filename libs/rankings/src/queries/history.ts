import { NIL } from 'uuid';
import type { Database } from '#database';
import { readInTurn, readPages } from '#event-store';
import { ALL_BOARDS, TALLY_COLUMNS } from '../projection/history-rows.js';
import type { PlayerFigures } from './entry.js';
import type { Moment } from './moment.js';

export const PLAYERS_A_SLICE = 200;

const LIVE = 'generation = (SELECT generation FROM live_rankings)';

const nextPlayer = (after: string): string => `
  (SELECT player_id FROM history_rows WHERE ${LIVE} AND board = $1 AND player_id > ${after} ORDER BY player_id LIMIT 1)`;

// One probe for each player, however many rows they have.
const PLAYERS = `
  WITH RECURSIVE found (id) AS (SELECT ${nextPlayer('$2')} UNION ALL SELECT ${nextPlayer('found.id')} FROM found WHERE id IS NOT NULL)
  SELECT id FROM found WHERE id IS NOT NULL LIMIT ${PLAYERS_A_SLICE}`;

const latest = (columns: string, board: string): string => `
  LATERAL (SELECT ${columns} FROM history_rows WHERE ${LIVE} AND board = ${board} AND player_id = id AND position <= $3
            ORDER BY position DESC LIMIT 1)`;

const RATING_COLUMNS = 'rating_tenths AS "ratingTenths", deviation, suspended';

const FIGURES = `
  SELECT * FROM unnest($1::uuid[]) AS id, ${latest(TALLY_COLUMNS, '$2')} AS tally, ${latest(RATING_COLUMNS, `'${ALL_BOARDS}'`)} AS rating
   WHERE (SELECT true FROM standing_rows WHERE ${LIVE} AND player_id = id AND erased) IS NULL`;

const CHANGES = `
  SELECT player_id AS id FROM history_rows
   WHERE ${LIVE} AND at BETWEEN $1 AND $3 AND position > $2 AND position <= $4 ORDER BY at, position LIMIT $5`;

/** All who have ever played on a board, a slice after another. */
export async function* playersOn(database: Database, board: string): AsyncGenerator<string[]> {
  const slices = readPages<{ id: string }>(PLAYERS_A_SLICE, (last) =>
    database.query(PLAYERS, [board, last?.id ?? NIL]),
  );
  for await (const rows of slices) yield rows.map(({ id }) => id);
}

/** The tallies on a board, and the ratings, of those of a slice of players who had any by then and are not erased. */
export function figuresAt(
  database: Database,
  ids: readonly string[],
  board: string,
  moment: Moment,
): Promise<PlayerFigures[]> {
  return readInTurn(() => database.query(FIGURES, [ids, board, moment.position]));
}

/** Whose figures changed between two moments, if they are no more than a slice. */
export async function changedBetween(
  database: Database,
  from: Moment,
  to: Moment,
): Promise<Set<string> | undefined> {
  const parameters = [from.at ?? '-infinity', from.position, to.at, to.position, PLAYERS_A_SLICE];
  const rows = await database.query<{ id: string }[]>(CHANGES, parameters);
  return rows.length < PLAYERS_A_SLICE ? new Set(rows.map(({ id }) => id)) : undefined;
}
