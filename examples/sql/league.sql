-- Adds up the scores of the finished tournaments whose names begin with "League".
-- An account that was merged counts for the one that it was merged into.
WITH RECURSIVE accounts (player_id, owner_id, owner_name) AS (
  SELECT player_id, player_id, name FROM reporting.players WHERE merged_into IS NULL
   UNION ALL
  SELECT merged.player_id, owner_id, owner_name
    FROM reporting.players AS merged JOIN accounts ON merged.merged_into = accounts.player_id
)
SELECT rank() OVER (ORDER BY sum(score) DESC) AS rank, owner_name AS name,
       count(DISTINCT tournament_id) AS tournaments, sum(score) AS score
  FROM reporting.tournament_standings JOIN accounts USING (player_id)
 WHERE tournament_name LIKE 'League%' AND status = 'finished'
 GROUP BY owner_id, owner_name
 ORDER BY rank, name;
