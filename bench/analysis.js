// See docs/performance.md for the method.

import { CLASSIC } from '../dist/libs/rules/src/index.js';
import { analyse, Solver } from '../dist/libs/solver/src/index.js';
import { play, playerAt, THINKING_MS } from './players.js';
import { median, table, whole } from './report.js';

const GAMES = 40;

const solver = new Solver(CLASSIC);

const groups = ['random', 'easy', 'medium', 'hard', 'perfect'].map((level) => {
  // A newcomer plays about as `easy` does.
  const players = [level === 'random' ? level : 'easy', level].map((each) =>
    playerAt(each, THINKING_MS / 10),
  );
  const analyses = Array.from({ length: GAMES }, (_, game) => {
    const { moves } = play(game % 2 ? players.toReversed() : players);
    const start = performance.now();
    const judgements = analyse(solver, moves);
    return { judgements, milliseconds: performance.now() - start };
  });
  return [level, analyses];
});

const rows = [...groups, ['All', groups.flatMap(([, analyses]) => analyses)]].map(([name, analyses]) => {
  const times = analyses.map(({ milliseconds }) => milliseconds);
  const moves = analyses.flatMap(({ judgements }) => judgements);
  const known = moves.filter(({ outcomeBefore, outcomeAfter }) => outcomeBefore && outcomeAfter);
  if (known.length < moves.length) process.exitCode = 1;

  const scored = moves.filter(({ before }) => before !== null);
  const turned = analyses.filter(({ judgements }) => judgements.some(({ betterColumn }) => betterColumn));
  const figures = [
    moves.length,
    known.length,
    scored.length,
    turned.length,
    median(times),
    Math.max(...times),
  ];
  return [name, ...figures.map(whole)];
});
console.log(
  table(
    ['Against', 'moves', 'with outcomes', 'with scores', 'turning points', 'median ms', 'worst ms'],
    rows,
  ),
);
