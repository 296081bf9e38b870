import type { EntityManager } from 'typeorm';
import { afterGame, type Encounter, NEWCOMER, type Standing } from '../standing.js';
import { StandingRows } from './standing-rows.js';

// By the game first: left to choose, the planner may read a whole new generation, which it takes for empty.
const MARK = `
  UPDATE result_rows SET voided = $3
   WHERE ctid = ANY (ARRAY(SELECT ctid FROM (SELECT ctid, generation FROM result_rows WHERE game_id = $2 OFFSET 0) AS game
                            WHERE generation = $1))
  RETURNING player_id AS "playerId", position`;

const RECORD = `
  SELECT ctid, position, outcome, opponent_rating AS "opponentRating", opponent_deviation AS "opponentDeviation"
    FROM result_rows WHERE generation = $1 AND player_id = $2 AND NOT voided ORDER BY position`;

const REVISE = `
  UPDATE result_rows SET rating = revised.rating, deviation = revised.deviation
    FROM json_to_recordset($1) AS revised (row tid, rating float8, deviation float8)
   WHERE result_rows.ctid = revised.row`;

interface Side {
  readonly playerId: string;
  readonly position: number;
}

/** Takes a game out or puts it back, and counts both its players afresh. Nobody else's figures change. */
export async function setVoided(
  gameId: string,
  isVoided: boolean,
  generation: number,
  transaction: EntityManager,
): Promise<void> {
  const [sides] = await transaction.query<[Side[], number]>(MARK, [generation, gameId, isVoided]);
  if (sides.length === 0) return;

  const standings = await StandingRows.load(
    sides.map(({ playerId }) => playerId),
    generation,
    transaction,
  );
  for (const side of sides) standings.change(side.playerId, await recount(side, generation, transaction));
  await standings.save();
}

async function recount(
  { playerId, position }: Side,
  generation: number,
  transaction: EntityManager,
): Promise<Standing> {
  const record = await transaction.query<(Encounter & { ctid: string; position: number })[]>(RECORD, [
    generation,
    playerId,
  ]);

  let standing = NEWCOMER;
  const revised = [];
  for (const game of record) {
    standing = afterGame(standing, game);
    if (game.position >= position)
      revised.push({ row: game.ctid, rating: standing.rating, deviation: standing.deviation });
  }
  await transaction.query(REVISE, [JSON.stringify(revised)]);
  return standing;
}
