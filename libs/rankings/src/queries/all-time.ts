import type { EntityManager } from 'typeorm';
import type { RankingSort } from '#contract';
import { nameSql } from '#players';
import { COARSE } from '../projection/standing-rows.js';
import type { Excerpt, Window } from './ranking-page.js';

const SCORE: Record<RankingSort, string> = { points: 'points', wins: 'wins', rating: 'rating_tenths' };

// $1 is the limit, $2 a player, and $3 the score that a cursor has for that player.
const DOWNWARDS = 'ORDER BY -score, player_id LIMIT $1::integer + 1';
const TOP = `SELECT * FROM field ${DOWNWARDS}`;
const AFTER = `SELECT * FROM field WHERE (-score, player_id) > (-$3::bigint, $2::uuid) ${DOWNWARDS}`;
const AROUND = `
  SELECT near.* FROM field AS me, LATERAL (
    (SELECT * FROM field WHERE (-score, player_id) < (-me.score, me.player_id)
      ORDER BY -score DESC, player_id DESC LIMIT $1::integer - 1)
    UNION ALL
    (SELECT * FROM field WHERE (-score, player_id) >= (-me.score, me.player_id) ${DOWNWARDS})) AS near
   WHERE me.player_id = $2::uuid`;

/**
 * Today's ranking of all games. It is one statement, so that its rows, its ranks and its total are of one instant and one
 * generation. Nothing here reads more rows as the number of players grows.
 */
export async function readAllTime(
  { sort, limit, after, centre }: Window,
  manager: EntityManager,
): Promise<Excerpt> {
  const sum = (condition: string): string =>
    `(SELECT coalesce(sum(players), 0) FROM scores WHERE sort = '${sort}' AND ${condition})`;

  const [excerpt] = await manager.query<[Excerpt]>(
    `WITH typed AS (SELECT $1::integer, $2::uuid, $3::bigint),
          field AS NOT MATERIALIZED (SELECT *, ${SCORE[sort]} AS score FROM standings),
          page AS MATERIALIZED (${after ? AFTER : centre ? AROUND : TOP})
     SELECT ${sum(`shift = ${COARSE}`)} AS total,
            ${sum(`shift = ${COARSE} AND bucket > best >> ${COARSE}`)}
              + ${sum(`shift = 0 AND bucket > best AND bucket <= best | ${2 ** COARSE - 1}`)} AS above,
            ${sum('shift = 0 AND bucket = best')} AS tied,
            (SELECT coalesce(json_agg(json_build_object(
                      'id', player_id, 'name', ${nameSql('player_id')}, 'score', score, 'suspended', suspended,
                      'points', points, 'wins', wins, 'draws', draws, 'losses', losses,
                      'streak', streak, 'bestStreak', best_streak,
                      'ratingTenths', rating_tenths, 'deviation', deviation) ORDER BY -score, player_id), '[]')
               FROM page) AS rows
       FROM (SELECT max(score) AS best FROM page) AS first_row`,
    [limit, after?.id ?? centre, after?.score],
  );
  return excerpt;
}
