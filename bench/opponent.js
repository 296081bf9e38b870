// See docs/performance.md for the method.

import { join } from 'node:path';
import { Board, CLASSIC } from '../dist/libs/rules/src/index.js';
import { chooseColumn, Solver } from '../dist/libs/solver/src/index.js';
import { playOut, readPositions } from '../test/support/positions.js';
import { seededRandom } from '../test/support/seed-games.js';

const GAMES = 100;

/** A tenth of what the service gives a move. */
const THINKING_MS = 120;

const below = seededRandom(2026);
const solver = new Solver(CLASSIC);

const playerAt = (level) => (moves) => {
  const start = performance.now();
  const timeUsed = () => (performance.now() - start) / THINKING_MS;
  return chooseColumn(level, CLASSIC, moves, { random: () => below(1e6) / 1e6, timeUsed, solver });
};

for (const levels of [
  ['medium', 'easy'],
  ['hard', 'medium'],
]) {
  const winners = Array.from({ length: GAMES }, (_, game) => {
    const seats = game % 2 ? levels.toReversed() : levels;
    solver.forget();
    return seats[playOut(Board.empty(CLASSIC), seats.map(playerAt))];
  });
  const [won, lost] = levels.map((level) => winners.filter((winner) => winner === level).length);
  console.log(`${levels.join(' against ')}: ${won} won, ${GAMES - won - lost} drawn, ${lost} lost.`);
}

const [folder] = process.argv.slice(2);
if (folder) {
  const judge = new Solver(CLASSIC);
  const toughest = (moves) => judge.bestColumns(moves, judge.score(moves)).next().value;
  const won = readPositions(join(folder, 'Test_L2_R1')).filter(({ score }) => score > 0);
  const kept = won.filter(({ moves }) => {
    const seat = moves.length % 2;
    return (
      playOut(
        Board.empty(CLASSIC),
        seat ? [toughest, playerAt('hard')] : [playerAt('hard'), toughest],
        moves,
      ) === seat
    );
  });
  console.log(
    `hard won ${kept.length} of the ${won.length} won positions of L2_R1, against perfect defence.`,
  );
  if (kept.length < won.length) process.exitCode = 1;
}
