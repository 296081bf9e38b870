import type { EntityManager } from 'typeorm';
import type { Outcome } from '#contract';
import type { Logged } from '#event-store';
import { gameIdOf, type GameUnvoided, type GameVoided } from '#games';
import { PlayerRecord, type RecordedGame } from '../record.js';
import { countDays, type DayChange } from './day-rows.js';
import { HistoryRows } from './history-rows.js';
import { StandingRows } from './standing-rows.js';

// By the game first: left to choose, the planner may read a whole new generation, which it takes for empty.
const MARK = `
  UPDATE result_rows SET voided = $3, toggled_at = toggled_at || $4::bigint
   WHERE ctid = ANY (ARRAY(SELECT ctid FROM (SELECT ctid, generation FROM result_rows WHERE game_id = $2 OFFSET 0) AS game
                            WHERE generation = $1))
  RETURNING player_id AS "playerId", position, board, finished_at AS "finishedAt"`;

// One text, since JSON takes twice as long to make, and a row for each game longer still to pass.
const RECORD = `
  SELECT string_agg(concat_ws(' ', position, board, voided, outcome, opponent_rating, opponent_deviation), ',') AS games
    FROM result_rows WHERE generation = $1 AND player_id = $2`;

const REVISE = `
  INSERT INTO revision_rows (generation, player_id, first_position, positions, ratings, deviations)
  SELECT $1, $2, positions[1], * FROM json_to_recordset($3) AS (positions bigint[], ratings integer[], deviations integer[])
      ON CONFLICT (generation, player_id, first_position) DO UPDATE
     SET positions = excluded.positions, ratings = excluded.ratings, deviations = excluded.deviations`;

/** For how long more voids join the first in one transaction. */
const BUDGET_MS = 50;
/** After a void with this many games to rate again, the next is likely to take as long, and does not join it. */
const MANY_GAMES = 5000;

export type VoidEvent = Logged<GameVoided | GameUnvoided>;

interface Side {
  readonly playerId: string;
  readonly position: number;
  readonly board: string;
  readonly finishedAt: Date;
}

/**
 * Takes games out or puts them back, and counts the two players of each afresh. Nobody else's figures change. It takes as
 * many as are quickly done, and resolves with the position of the last.
 */
export async function applyVoids(
  events: readonly VoidEvent[],
  generation: number,
  transaction: EntityManager,
): Promise<number> {
  const [standings, history] = [
    new StandingRows(generation, transaction),
    new HistoryRows(generation, transaction),
  ];
  const records = new Map<string, PlayerRecord>();
  const days: DayChange[] = [];
  let [reached, deadline] = [0, Infinity];
  // A regular player's record is a large enough share of the table to tempt the planner into reading all of it.
  await transaction.query('SET LOCAL enable_seqscan = off');

  for (const event of events) {
    if (performance.now() > deadline) break;
    const isVoided = event.type === 'GameVoided';
    const [sides] = await transaction.query<[Side[], number]>(MARK, [
      generation,
      gameIdOf(event.stream),
      isVoided,
      event.position,
    ]);
    await standings.load(sides.map(({ playerId }) => playerId));

    for (const { playerId, position, board } of sides) {
      const record = records.get(playerId) ?? (await loadRecord(playerId, generation, transaction));
      records.set(playerId, record);
      history.addStanding(event, standings.change(playerId, await record.setVoided(position, isVoided)));
      history.addTally(event, { playerId, board }, record.tallyOn(board));
      if (record.countedAfter(position) > MANY_GAMES) deadline = 0;
    }
    if (sides[0]) days.push({ ...sides[0], games: isVoided ? -1 : 1, position: event.position });
    [reached, deadline] = [event.position, Math.min(deadline, performance.now() + BUDGET_MS)];
  }

  for (const [playerId, record] of records)
    await transaction.query(REVISE, [generation, playerId, JSON.stringify(record.revisions())]);
  await standings.save();
  await history.save();
  await countDays(days, generation, transaction);
  return reached;
}

async function loadRecord(
  playerId: string,
  generation: number,
  transaction: EntityManager,
): Promise<PlayerRecord> {
  const [{ games }] = await transaction.query<[{ games: string }]>(RECORD, [generation, playerId]);
  return new PlayerRecord(
    games
      .split(',')
      .map(readGame)
      .sort((a, b) => a.position - b.position),
  );
}

function readGame(text: string): RecordedGame {
  const [position, board = '', voided, outcome, rating, deviation] = text.split(' ');
  return {
    position: Number(position),
    board,
    voided: voided === 't',
    outcome: outcome as Outcome,
    opponentRating: Number(rating),
    opponentDeviation: Number(deviation),
  };
}
