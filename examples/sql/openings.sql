-- The commonest first three discs of the games that count, on the classic board.
-- The opening is null if the players did not choose those discs, or nobody recorded them.
SELECT move_list[1:3] AS first_discs, count(*) AS games,
       round(100 * avg((result.winner IS NOT DISTINCT FROM 'first')::integer)) AS first_wins_percent
  FROM reporting.results AS result
  JOIN reporting.games USING (game_id)
 WHERE result.board = '7x6x4' AND result.opening IS NOT NULL AND result.moves >= 3
 GROUP BY first_discs
 ORDER BY games DESC, first_discs
 LIMIT 10;
