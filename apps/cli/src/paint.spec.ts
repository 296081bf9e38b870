import { expect, it } from '@jest/globals';
import { cells } from '../../../test/support/boards.js';
import { paintBoard, wantsColor } from './paint.js';

const readable = (text) => text.replaceAll('\u001b', '').split('\n');

it('paints each disc in its colour, and underlines the last', () => {
  expect(readable(paintBoard({ board: ['G.', 'R.'], moves: [1, 1], result: null }, true))).toEqual([
    '| [1m[32m[4mG[24m[39m[22m . |',
    '| [1m[31mR[39m[22m . |',
    '  1 2',
  ]);
});

it('lights up the winning line', () => {
  const game = { board: ['RRG'], moves: [1, 3, 2], result: { line: cells([1, 1], [2, 1]) } };

  expect(readable(paintBoard(game, true))[0]).toBe(
    '| [1m[31m[7mR[27m[39m[22m [1m[31m[7mR[27m[39m[22m [1m[32mG[39m[22m |',
  );
});

it('lets no escape through from a server', () => {
  expect(paintBoard({ board: ['\u001bc'], moves: [], result: null }, false)).toBe('| \ufffd c |\n  1 2');
});

it.each([
  [true, {}, true],
  [true, { NO_COLOR: '1' }, false],
  [true, { NO_COLOR: '' }, true],
  [true, { TERM: 'dumb' }, false],
  [true, { FORCE_COLOR: '0' }, false],
  [false, {}, false],
  [false, { FORCE_COLOR: '1' }, true],
  [false, { FORCE_COLOR: '1', NO_COLOR: '1' }, false],
])('with a terminal (%s) and %j, uses colour: %s', (isTTY, env, expected) => {
  expect(wantsColor({ env, stdout: { isTTY } })).toBe(expected);
});
