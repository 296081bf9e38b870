// Checks the opening book against a CSV file of positions and their outcomes. See docs/computer.md.

import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { OPENING_BOOK } from '../dist/libs/solver/src/index.js';
import { whole } from './report.js';

const [file] = process.argv.slice(2);
if (!file) throw new Error('Name a CSV file with the columns moves and first_player.');

const rows = parse(readFileSync(file), { columns: true });
const wrong = rows.filter(
  ({ moves, first_player }) => OPENING_BOOK.get(Array.from(moves, Number)) !== first_player,
);

for (const { moves, first_player } of wrong.slice(0, 10))
  console.log(`The book does not have ${moves} as a ${first_player}.`);
console.log(`The book agrees with ${whole(rows.length - wrong.length)} of ${whole(rows.length)} positions.`);
if (wrong.length > 0 || rows.length === 0) process.exitCode = 1;
