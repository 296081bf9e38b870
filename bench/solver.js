// See docs/performance.md for the method.

import { join } from 'node:path';
import { CLASSIC } from '../dist/libs/rules/src/index.js';
import { Solver } from '../dist/libs/solver/src/index.js';
import { readPositions } from '../test/support/positions.js';
import { table, whole } from './report.js';

/** The mean nodes that Pascal Pons reports for his own solver. */
const REFERENCE = { L3_R1: 51, L2_R1: 450, L2_R2: 39_900, L1_R1: 3298, L1_R2: 1_201_000 };

const [folder, ...named] = process.argv.slice(2);
if (!folder)
  throw new Error('Name the folder that holds Test_L3_R1 and the other sets, and then any of the sets.');

const solver = new Solver(CLASSIC);
const rows = (named.length > 0 ? named : Object.keys(REFERENCE)).map((set) => {
  const positions = readPositions(join(folder, `Test_${set}`));
  let nodes = 0;
  let milliseconds = 0;

  for (const { moves, score } of positions) {
    solver.forget();
    const start = performance.now();
    const found = solver.score(moves);
    milliseconds += performance.now() - start;
    nodes += solver.nodes;
    if (found !== score) throw new Error(`${moves.join('')} scores ${score}, and the solver says ${found}.`);
  }
  const mean = nodes / positions.length;
  return [
    set,
    whole(positions.length),
    whole(mean),
    (mean / REFERENCE[set]).toFixed(2),
    (milliseconds / positions.length).toFixed(2),
    (nodes / milliseconds / 1000).toFixed(1),
  ];
});
console.log(table(['Set', 'right', 'mean nodes', 'of Pons’', 'mean ms', 'million nodes/s'], rows));
