import type { EntityManager } from 'typeorm';
import type { Logged } from '#event-store';
import { type GameDrawn, gameIdOf, type GameWon } from '#games';
import { COLORS, opponentOf } from '#rules';
import { afterGame, afterOutcome, type Encounter, POINTS } from '../standing.js';
import { countDays } from './day-rows.js';
import { HistoryRows } from './history-rows.js';
import { StandingRows } from './standing-rows.js';

const INSERT = `
  INSERT INTO result_rows (generation, position, finished_at, game_id, board, moves, opening, player_id, is_first,
                           outcome, points, rating, deviation, opponent_id, opponent_rating, opponent_deviation, reason)
  SELECT $1, * FROM json_to_recordset($2)
      AS (position bigint, at timestamptz, "gameId" uuid, board text, moves integer, opening smallint,
          "playerId" uuid, "isFirst" boolean, outcome text, points smallint, rating float8, deviation float8,
          "opponentId" uuid, "opponentRating" float8, "opponentDeviation" float8, reason text)`;

export type FinalEvent = Logged<GameWon | GameDrawn>;

export async function addResults(
  endings: readonly FinalEvent[],
  generation: number,
  transaction: EntityManager,
): Promise<void> {
  const [standings, history] = [
    new StandingRows(generation, transaction),
    new HistoryRows(generation, transaction),
  ];
  const seats = endings.flatMap(({ data }) =>
    COLORS.map((color) => ({ playerId: data.players[color], board: boardOf(data) })),
  );
  await standings.load(seats.map(({ playerId }) => playerId));
  await history.loadTallies(seats);

  const rows = endings.flatMap((ending) => play(ending, standings, history));
  await transaction.query(INSERT, [generation, JSON.stringify(rows)]);
  await standings.save();
  await history.save();
  await countDays(
    endings.map(({ position, at, data }) => ({
      board: boardOf(data),
      finishedAt: data.playedAt ?? at,
      games: 1,
      position,
    })),
    generation,
    transaction,
  );
}

function boardOf({ columns, rows, connect }: FinalEvent['data']): string {
  return `${columns}x${rows}x${connect}`;
}

/** Moves both players on, and returns their rows of the result. */
function play(ending: FinalEvent, standings: StandingRows, history: HistoryRows): object[] {
  const { position, at, stream, type, data } = ending;
  const before = { red: standings.of(data.players.red), green: standings.of(data.players.green) };

  return COLORS.map((color) => {
    const [player, opponent] = [before[color], before[opponentOf(color)]];
    const outcome = type === 'GameDrawn' ? 'draw' : data.winner === color ? 'win' : 'loss';
    const encounter: Encounter = {
      outcome,
      opponentRating: opponent.rating,
      opponentDeviation: opponent.deviation,
    };
    const after = standings.change(player.playerId, afterGame(player, encounter));
    const seat = { playerId: player.playerId, board: boardOf(data) };
    history.addStanding(ending, after);
    history.addTally(ending, seat, afterOutcome(history.tallyOf(seat), outcome));

    return {
      position,
      at: data.playedAt ?? at,
      gameId: gameIdOf(stream),
      reason: data.reason,
      moves: data.moveCount,
      opening: data.opening,
      isFirst: color === data.first,
      points: POINTS[outcome],
      rating: after.rating,
      deviation: after.deviation,
      opponentId: opponent.playerId,
      ...seat,
      ...encounter,
    };
  });
}
