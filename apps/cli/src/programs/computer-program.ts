// Fourfold's own computer, as a program like any other. Its one argument is the level.

import { createInterface } from 'node:readline';
import { type Position, seededRandom } from '#contest';
import { isSolvable } from '#rules';
import { chooseColumn, type Level, Solver } from '#solver';

/** Only `hard` would use more. */
const THINKING_MS = 200;

/** The shares of its time that it takes as a rule, and that `perfect` takes where it must. */
const SHARE = { usual: 0.1, most: 0.7 };

const level = process.argv[2] as Level;
const solvers = new Map<string, Solver>();

function solverFor({ columns, rows, connect }: Position): Solver | undefined {
  const [shape, key] = [{ columns, rows, connect }, `${columns}x${rows}x${connect}`];
  if (!['hard', 'perfect'].includes(level) || !isSolvable(shape)) return undefined;
  if (!solvers.has(key)) solvers.clear();
  return solvers.set(key, solvers.get(key) ?? new Solver(shape)).get(key);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [position, start] = [JSON.parse(line) as Position, performance.now()];
  const { game, moves, timeLeftMs } = position;
  const solver = solverFor(position);
  const usualMs = Math.min(THINKING_MS, SHARE.usual * timeLeftMs);
  const column = chooseColumn(level, position, moves, {
    random: seededRandom(`${game} ${moves.length}`),
    // For `perfect`, more time would only buy a quicker win.
    timeUsed: () => (level === 'perfect' && solver ? 1 : (performance.now() - start) / usualMs),
    isOverdue: () => performance.now() - start >= SHARE.most * timeLeftMs,
    solver,
  });
  process.stdout.write(`${column}\n`);
}
