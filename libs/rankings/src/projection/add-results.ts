import type { EntityManager } from 'typeorm';
import type { Logged } from '#event-store';
import { type GameDrawn, gameIdOf, type GameWon } from '#games';
import { COLORS, opponentOf } from '#rules';
import { afterGame, type Encounter, POINTS } from '../standing.js';
import { StandingRows } from './standing-rows.js';

const INSERT = `
  INSERT INTO result_rows (generation, position, finished_at, game_id, board, moves, opening, player_id, is_first,
                           outcome, points, rating, deviation, opponent_id, opponent_rating, opponent_deviation)
  SELECT $1, * FROM json_to_recordset($2)
      AS (position bigint, at timestamptz, "gameId" uuid, board text, moves integer, opening smallint,
          "playerId" uuid, "isFirst" boolean, outcome text, points smallint, rating float8, deviation float8,
          "opponentId" uuid, "opponentRating" float8, "opponentDeviation" float8)`;

export type FinalEvent = Logged<GameWon | GameDrawn>;

export async function addResults(
  endings: readonly FinalEvent[],
  generation: number,
  transaction: EntityManager,
): Promise<void> {
  if (endings.length === 0) return;

  const standings = await StandingRows.load(
    endings.flatMap(({ data }) => Object.values(data.players)),
    generation,
    transaction,
  );
  const rows = endings.flatMap((ending) => play(ending, standings));
  await transaction.query(INSERT, [generation, JSON.stringify(rows)]);
  await standings.save();
}

/** Moves both players on, and returns their rows of the result. */
function play({ position, at, stream, type, data }: FinalEvent, standings: StandingRows): object[] {
  const before = { red: standings.of(data.players.red), green: standings.of(data.players.green) };

  return COLORS.map((color) => {
    const [player, opponent] = [before[color], before[opponentOf(color)]];
    const outcome = type === 'GameDrawn' ? 'draw' : data.winner === color ? 'win' : 'loss';
    const encounter: Encounter = {
      outcome,
      opponentRating: opponent.rating,
      opponentDeviation: opponent.deviation,
    };
    const after = afterGame(player, encounter);
    standings.change(player.playerId, after);

    return {
      position,
      at,
      gameId: gameIdOf(stream),
      board: `${data.columns}x${data.rows}x${data.connect}`,
      moves: data.moveCount,
      opening: data.opening,
      playerId: player.playerId,
      isFirst: color === data.first,
      points: POINTS[outcome],
      rating: after.rating,
      deviation: after.deviation,
      opponentId: opponent.playerId,
      ...encounter,
    };
  });
}
