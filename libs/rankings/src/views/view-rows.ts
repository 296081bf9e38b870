import type { EntityManager } from 'typeorm';
import type { PlayerFigures } from '../figures.js';
import { BEGINNING, earlier, type Game, type Point } from '../fold/game.js';
import { hasFactSql } from '../projection/fact-reader.js';
import type { Latest } from '../rankings.js';

/** So many games are written in one transaction. On the embedded database, a move waits for that. */
const SLICE = 400;

// Like a live batch, it need not wait for the disk.
const CLAIM = `
  SELECT stored.generation, stored.position, resume_at AS "playedAt", resume_place AS place,
         set_config('synchronous_commit', 'off', true)
    FROM rated_up_to AS stored, live_rankings AS live
   WHERE live.generation = $1 AND ${hasFactSql('$2', '$3')} AND (stored.generation <> $1 OR stored.position <= $2)
     FOR UPDATE OF stored SKIP LOCKED`;

const MOVE = 'UPDATE rated_up_to SET generation = $1, position = $2, resume_at = $3, resume_place = $4';

const REMOVE = `
  WITH gone AS (
    DELETE FROM rated_games WHERE (finished_at, place) >= ($1, $2) AND (finished_at, place) < ($3, $4)
    RETURNING first_id, second_id
  )
  SELECT first_id AS id FROM gone UNION SELECT second_id FROM gone`;

const ADD = `
  INSERT INTO rated_games
  SELECT played_at, place, sequence, game_id, first, second, ratings[1], ratings[2], ratings[3], ratings[4],
         moves, opening, outcome, board, reason
    FROM json_to_recordset($2) AS rated (position bigint, sequence bigint, first uuid, second uuid, ratings float8[]),
         LATERAL (SELECT * FROM ranking_rows WHERE generation = $1 AND position = rated.position LIMIT 1) AS fact`;

const SET_PLAYERS = `
  WITH unranked AS (DELETE FROM rated_players WHERE player_id = ANY ($2))
  INSERT INTO rated_players AS stored
  SELECT * FROM json_to_recordset($1)
      AS (id uuid, deviation float8, "ratingTenths" integer, points integer, wins integer, draws integer, losses integer,
          streak integer, "bestStreak" integer)
      ON CONFLICT (player_id) DO UPDATE
     SET deviation = excluded.deviation, rating_tenths = excluded.rating_tenths, points = excluded.points, wins = excluded.wins,
         draws = excluded.draws, losses = excluded.losses, streak = excluded.streak, best_streak = excluded.best_streak
   WHERE stored IS DISTINCT FROM excluded`;

/** The stored rows are right as of this position, but for the games from this point on. */
interface Stored {
  readonly generation: number;
  readonly position: number;
  readonly playedAt: number | null;
  readonly place: number;
}

/** `busy` if another node is at it, or has got further. */
export type Progress = 'done' | 'more' | 'busy';

/** Writes the next slice of what differs between the stored rows and the fold. */
export async function writeSlice(
  latest: Latest,
  figuresOf: (playerId: string) => PlayerFigures | undefined,
  transaction: EntityManager,
): Promise<Progress> {
  const { generation, position, at, history, games } = latest;
  const [stored] = await transaction.query<Stored[]>(CLAIM, [generation, position, at]);
  if (!stored) return 'busy';

  const unfinished =
    stored.playedAt === null ? undefined : { playedAt: stored.playedAt, place: stored.place };
  const from =
    stored.generation === generation
      ? earlier(unfinished, history.earliestChange(stored.position, position))
      : BEGINNING;
  const until = from && games.at(games.indexOf(from) + SLICE);
  if (from) {
    const [start, end] = [games.indexOf(from), until ? games.indexOf(until) : games.length];
    const rows = Array.from({ length: end - start }, (_, offset) => rowOf(latest, start + offset));
    const removed = await transaction.query<{ id: string }[]>(REMOVE, [...bound(from), ...bound(until)]);
    await transaction.query(ADD, [generation, JSON.stringify(rows)]);

    // A player's figures may include a game that was voided before its own slice came.
    const corrected = unfinished ? history.correctedBetween(stored.position, position) : [];
    const players = [
      ...new Set([
        ...corrected,
        ...removed.map(({ id }) => id),
        ...rows.flatMap(({ first, second }) => [first, second]),
      ]),
    ];
    const figures = players.map(figuresOf);
    await transaction.query(SET_PLAYERS, [
      JSON.stringify(figures.filter(Boolean)),
      players.filter((_, index) => !figures[index]),
    ]);
  }
  await transaction.query(MOVE, [generation, position, until?.playedAt, until?.place]);
  return until ? 'more' : 'done';
}

function rowOf(
  { games }: Latest,
  index: number,
): Pick<Game, 'position' | 'first' | 'second'> & Record<string, unknown> {
  const { position, first, second } = games.at(index) as Game;
  const [a, b] = [games.rating(index, 'after', 'first'), games.rating(index, 'after', 'second')];
  return {
    position,
    sequence: index + 1,
    first,
    second,
    ratings: [a.rating, a.deviation, b.rating, b.deviation],
  };
}

function bound(point: Point | undefined): [string, number] {
  if (!point) return ['infinity', 0];
  return [point === BEGINNING ? '-infinity' : new Date(point.playedAt).toISOString(), point.place];
}
