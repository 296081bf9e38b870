import type { EntityManager } from 'typeorm';
import { isFinished, isForfeit, scoreOf, winnerOf } from '../domain/results.js';
import type { Pairing, Tournament } from '../domain/tournament.js';

const DROP =
  'DELETE FROM tournament_pairing_rows WHERE generation = $1 AND tournament_id = $2 AND id = ANY ($3)';

const SAVE = `
  INSERT INTO tournament_pairing_rows
  SELECT $1, $2, * FROM json_to_recordset($3)
      AS (id integer, round integer, board integer, first uuid, second uuid, "firstScore" float8, "secondScore" float8,
          forfeit boolean, finished boolean, winner text)`;

/**
 * A Swiss can have 15,000 pairings, so only those that differ are written. `evolve` keeps the objects of the others, and the terms
 * by which a pairing is judged do not change after the start.
 */
export async function savePairings(
  transaction: EntityManager,
  generation: number,
  before: Tournament | undefined,
  after: Tournament,
): Promise<void> {
  const [old, present] = [new Set(before?.pairings.flat()), new Set(after.pairings.flat())];
  const gone = [...old].filter((pairing) => !present.has(pairing)).map(({ id }) => id);
  const rows = [...present].filter((pairing) => !old.has(pairing)).map((pairing) => rowOf(after, pairing));
  if (gone.length > 0) await transaction.query(DROP, [generation, after.id, gone]);
  if (rows.length > 0) await transaction.query(SAVE, [generation, after.id, JSON.stringify(rows)]);
}

function rowOf(tournament: Tournament, pairing: Pairing): object {
  const { id, round, board, first, second } = pairing;
  const [firstScore, secondScore] = scoreOf(pairing) ?? [];
  const finished = isFinished(tournament.terms, pairing);
  const winnerId = finished ? winnerOf(tournament, pairing) : null;
  const winner = winnerId && (winnerId === first ? 'first' : 'second');
  return {
    id,
    round,
    board,
    first,
    second,
    firstScore,
    secondScore,
    forfeit: isForfeit(pairing),
    finished,
    winner,
  };
}
