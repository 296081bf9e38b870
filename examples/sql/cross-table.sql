-- Each row has a player's points against everybody, in the order of the rows. A dot is for two who have no result.
-- Names of tournaments need not differ, so use tournament_id if yours repeat.
WITH entries AS (
  SELECT * FROM reporting.tournament_standings WHERE tournament_name = 'League, May'
), scores AS (
  SELECT player, opponent, sum(points) AS points
    FROM reporting.pairings,
         LATERAL (VALUES (first_player_id, second_player_id, first_score),
                         (second_player_id, first_player_id, second_score)) AS side (player, opponent, points)
   WHERE tournament_id IN (SELECT tournament_id FROM entries)
   GROUP BY player, opponent
)
SELECT me.rank, me.name,
       string_agg(CASE WHEN other.player_id = me.player_id THEN 'x' ELSE coalesce(points::text, '.') END,
                  ' ' ORDER BY other.rank, other.name, other.player_id) AS results,
       me.score
  FROM entries AS me
 CROSS JOIN entries AS other
  LEFT JOIN scores ON (player, opponent) = (me.player_id, other.player_id)
 GROUP BY me.rank, me.name, me.player_id, me.score
 ORDER BY me.rank, me.name, me.player_id;
