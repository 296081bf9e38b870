-- Each season's table, as the API gives it, with the members that its group had at the time.
WITH totals AS (
  SELECT season_id, player_id, result.name,
         sum(CASE outcome WHEN 'win' THEN win_points WHEN 'draw' THEN draw_points ELSE loss_points END) AS points
    FROM reporting.seasons AS season
    JOIN reporting.player_results AS result
      ON finished_at >= starts_at AND finished_at < ends_at AND result.board = coalesce(season.board, result.board)
   WHERE group_id IS NULL OR (season_id, player_id) IN (
           SELECT season_id, player_id FROM reporting.seasons JOIN reporting.group_members USING (group_id)
            WHERE (joined_at < ends_at OR (first_member AND group_created_at >= ends_at))
              AND (left_at IS NULL OR left_at >= least(ends_at, group_deleted_at)))
   GROUP BY season_id, player_id, result.name)
SELECT season_id, rank() OVER (PARTITION BY season_id ORDER BY points DESC) AS rank, player_id, name, points
  FROM totals ORDER BY season_id, rank, player_id;
