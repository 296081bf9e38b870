import type { RankingSort } from '#contract';
import { nameSql } from '#players';
import { COARSE } from '../projection/standing-rows.js';
import { IS_WANTED, TALLY } from './result-filter.js';

// Each ranking is one statement, so that its rows, its ranks and its total are of one instant and one generation.
// $1 to $3 are the filter, $4 the limit, $5 a player, and $6 the score that a cursor has for that player.

export type Window = 'top' | 'after' | 'around';

const SCORE: Record<RankingSort, string> = { points: 'points', wins: 'wins', rating: 'rating_tenths' };

/** How many players are ranked, how many have more than the first row's score, and how many have just that. */
interface Field {
  readonly rows: string;
  readonly total: string;
  readonly above: string;
  readonly tied: string;
  readonly streaks: string;
}

/** Nothing here reads more rows as the number of players grows. */
function allTime(sort: RankingSort): Field {
  const sum = (condition: string): string =>
    `(SELECT coalesce(sum(players), 0) FROM scores WHERE sort = '${sort}' AND ${condition})`;
  return {
    rows: `NOT MATERIALIZED (SELECT *, ${SCORE[sort]} AS score FROM standings)`,
    total: sum(`shift = ${COARSE}`),
    above: `${sum(`shift = ${COARSE} AND bucket > best >> ${COARSE}`)}
            + ${sum(`shift = 0 AND bucket > best AND bucket <= best | ${2 ** COARSE - 1}`)}`,
    tied: sum('shift = 0 AND bucket = best'),
    streaks: 'SELECT streak, best_streak',
  };
}

/** Counted from the results. Streaks are worked out only for the page, from a letter for each game. */
function filtered(sort: RankingSort): Field {
  return {
    rows: `MATERIALIZED (
      SELECT *, ${SCORE[sort]} AS score
        FROM (SELECT player_id, sum(points) AS points, ${TALLY} FROM results WHERE ${IS_WANTED} GROUP BY player_id) AS tally
        JOIN (SELECT player_id, rating_tenths, deviation FROM standings) AS current USING (player_id))`,
    total: '(SELECT count(*) FROM field)',
    above: '(SELECT count(*) FROM field WHERE score > best)',
    tied: '(SELECT count(*) FROM field WHERE score = best)',
    streaks: `
      SELECT length(letters) - length(rtrim(letters, 'W')) AS streak,
             (SELECT max(length(run)) FROM string_to_table(letters, '-') AS run) AS best_streak
        FROM (SELECT string_agg(CASE outcome WHEN 'win' THEN 'W' ELSE '-' END, '' ORDER BY position) AS letters
                FROM results WHERE results.player_id = page.player_id AND ${IS_WANTED}) AS record`,
  };
}

const DOWNWARDS = 'ORDER BY -score, player_id LIMIT $4::integer + 1';

const WINDOWS: Record<Window, string> = {
  top: `SELECT * FROM field ${DOWNWARDS}`,
  after: `SELECT * FROM field WHERE (-score, player_id) > (-$6::bigint, $5::uuid) ${DOWNWARDS}`,
  around: `
    SELECT near.* FROM field AS me, LATERAL (
      (SELECT * FROM field WHERE (-score, player_id) < (-me.score, me.player_id)
        ORDER BY -score DESC, player_id DESC LIMIT $4::integer - 1)
      UNION ALL
      (SELECT * FROM field WHERE (-score, player_id) >= (-me.score, me.player_id) ${DOWNWARDS})) AS near
     WHERE me.player_id = $5::uuid`,
};

export function rankingSql(sort: RankingSort, isFiltered: boolean, window: Window): string {
  const { rows, total, above, tied, streaks } = isFiltered ? filtered(sort) : allTime(sort);
  return `
    WITH typed AS (SELECT $1::text, $2::timestamptz, $3::timestamptz, $4::integer, $5::uuid, $6::bigint),
         field AS ${rows},
         page AS MATERIALIZED (${WINDOWS[window]})
    SELECT ${total} AS total, ${above} AS above, ${tied} AS tied,
           (SELECT coalesce(json_agg(json_build_object(
                     'id', player_id, 'name', ${nameSql('player_id')}, 'score', score,
                     'points', points, 'wins', wins, 'draws', draws, 'losses', losses,
                     'streak', runs.streak, 'bestStreak', runs.best_streak,
                     'ratingTenths', rating_tenths, 'deviation', deviation) ORDER BY -score, player_id), '[]')
              FROM page, LATERAL (${streaks}) AS runs) AS rows
      FROM (SELECT max(score) AS best FROM page) AS first_row`;
}
