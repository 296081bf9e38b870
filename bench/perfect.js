// See docs/performance.md for the method.

import { play, playerAt, THINKING_MS } from './players.js';
import { median, table, whole } from './report.js';

const GAMES = 50;

const rows = ['hard', 'random'].map((level) => {
  const players = [playerAt('perfect', THINKING_MS), playerAt(level, THINKING_MS)];
  const [perfect] = players;
  const games = Array.from({ length: GAMES }, () => play(players));
  const won = games.filter(({ winner }) => winner === perfect).length;
  if (won < GAMES) process.exitCode = 1;

  const different = new Set(games.map(({ moves }) => moves.join(''))).size;
  const { times } = perfect;
  const slow = times.filter((time) => time > 2000).length;
  return [
    level,
    `${won} of ${GAMES}`,
    different,
    median(times).toFixed(1),
    whole(Math.max(...times)),
    `${slow} of ${times.length}`,
  ];
});
console.log(
  table(
    ['Perfect against', 'won', 'different games', 'median ms', 'worst ms', 'moves over 2 s'],
    rows.map((row) => row.map(String)),
  ),
);
