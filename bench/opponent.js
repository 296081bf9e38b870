// See docs/performance.md for the method.

import { join } from 'node:path';
import { Board, CLASSIC } from '../dist/libs/rules/src/index.js';
import { Solver } from '../dist/libs/solver/src/index.js';
import { playOut, readPositions } from '../test/support/positions.js';
import { play, playerAt, THINKING_MS } from './players.js';

const GAMES = 100;

const hasty = (level) => playerAt(level, THINKING_MS / 10);

for (const levels of [
  ['medium', 'easy'],
  ['hard', 'medium'],
]) {
  const players = levels.map(hasty);
  const winners = Array.from(
    { length: GAMES },
    (_, game) => play(game % 2 ? players.toReversed() : players).winner,
  );
  const [won, lost] = players.map((player) => winners.filter((winner) => winner === player).length);
  console.log(`${levels.join(' against ')}: ${won} won, ${GAMES - won - lost} drawn, ${lost} lost.`);
}

const [folder] = process.argv.slice(2);
if (folder) {
  const [judge, hard] = [new Solver(CLASSIC), hasty('hard')];
  const toughest = (moves) => judge.bestColumns(moves, judge.score(moves)).next().value;
  const won = readPositions(join(folder, 'Test_L2_R1')).filter(({ score }) => score > 0);
  const kept = won.filter(({ moves }) => {
    const seat = moves.length % 2;
    return playOut(Board.empty(CLASSIC), seat ? [toughest, hard] : [hard, toughest], moves) === seat;
  });
  console.log(
    `hard won ${kept.length} of the ${won.length} won positions of L2_R1, against perfect defence.`,
  );
  if (kept.length < won.length) process.exitCode = 1;
}
