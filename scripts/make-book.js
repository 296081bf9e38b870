// Solves the positions that the opening book lacks. See docs/computer.md.

import { once } from 'node:events';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { ensureBuilt } from './setup.js';

const FILE = 'libs/solver/src/book.generated.ts';
const SAVE_EVERY_MS = 30_000;

/** A table for each six discs. They take 2.8 GB a thread. */
const TABLE_BITS = [16, 24, 28, 26, 20, 16, 16];

if (isMainThread) ensureBuilt();
const { CLASSIC } = await import('../dist/libs/rules/src/index.js');
const { Book, BOOK_DISCS, fillBackwards, openings, Solver } =
  await import('../dist/libs/solver/src/index.js');

if (isMainThread) await fillBook();
else {
  const solver = new Solver(CLASSIC, TABLE_BITS, new Book());
  parentPort.on('message', (moves) => parentPort.postMessage(solver.outcome(moves)));
}

async function fillBook() {
  setPriority(constants.priority.PRIORITY_LOW);
  const book = new Book(readFileSync(FILE, 'utf8'));
  const lacking = openings(BOOK_DISCS).filter((moves) => !book.get(moves));

  async function solve(take) {
    const worker = new Worker(new URL(import.meta.url));
    for (let moves = take(); moves; moves = take()) {
      worker.postMessage(moves);
      const [outcome] = await once(worker, 'message');
      book.set(moves, outcome);
    }
    await worker.terminate();
  }

  // By renaming, so that the file is whole wherever the program is stopped.
  function save() {
    const text = `// Made by scripts/make-book.js, in the format of book.ts.\n\nexport const BOOK_TEXT: string = \`\n${book}\n\`;\n`;
    writeFileSync(`${FILE}.tmp`, text);
    renameSync(`${FILE}.tmp`, FILE);
    console.log(`${lacking.length} positions to go.`);
  }

  const saving = setInterval(save, SAVE_EVERY_MS);
  // One thread from each end, so that each goes from a position to its neighbour.
  await Promise.all([solve(() => lacking.shift()), solve(() => lacking.pop())]);
  clearInterval(saving);
  fillBackwards(book);
  save();
}
