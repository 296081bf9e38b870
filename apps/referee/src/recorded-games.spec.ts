import { expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryDirectory } from '../../../test/support/directories.js';
import { readFolder } from './recorded-games.js';

function read(content) {
  const folder = temporaryDirectory();
  writeFileSync(join(folder, 'Club.CSV'), content);
  writeFileSync(join(folder, 'notes.txt'), 'not games');
  return readFolder(folder);
}

const HEADER = 'columns,rows,connect,moves,outcome\n';

it.each([
  ['plainly', `${HEADER}7,6,4,1 2,ongoing`],
  ['by Excel', '\ufeffColumns;Rows;Connect;Moves;Outcome\r\n7;6;4;"1 2";Ongoing\r\n;;;;\r\n'],
  ['by hand', 'outcome, moves, columns, rows, connect\nongoing , 1  2, 7, 6, 4\n\n'],
  ['as UTF-16', Buffer.from(`\ufeff${HEADER}7,6,4,1 2,ongoing`, 'utf16le')],
])('reads a file saved %s', (_, content) => {
  expect(read(content)).toEqual([
    { source: 'Club.CSV:2', shape: { columns: 7, rows: 6, connect: 4 }, moves: [1, 2], outcome: 'ongoing' },
  ]);
});

it.each([
  [`${HEADER}7,six,4,1,first`, 'Club.CSV:2: rows must be a whole number.'],
  [`${HEADER}7,6,4,1 x,first`, 'Club.CSV:2: moves must be column numbers, separated by spaces.'],
  [
    `${HEADER}7,6,4,1,red`,
    'Club.CSV:2: outcome must be one of: first, second, draw, ongoing, last-move-rejected.',
  ],
  [
    '7,6,4,1,first\n7,6,4,1,first',
    'Club.CSV:2: no columns. The first line must name columns, rows, connect, moves, outcome.',
  ],
])('names the line at fault (%#)', (content, sentence) => {
  expect(() => read(content)).toThrow(sentence);
});
