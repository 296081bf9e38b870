import { expect, it } from '@jest/globals';
import { ProgressBar } from './progress-bar.js';

function written(terminal, use) {
  const writes = [];
  use(new ProgressBar({ write: (text) => writes.push(text), ...terminal }));
  return writes;
}

it('redraws one line, and leaves it blank', () => {
  const writes = written({ isTTY: true, columns: 80 }, (bar) => {
    bar.show('Checking', 2500, 10_000);
    bar.show('Comparing', 1234, null);
    bar.clear();
    bar.clear();
  });

  expect(writes).toEqual([
    '\rChecking [######------------------] 25% 2,500 of 10,000\u001B[K',
    '\rComparing 1,234\u001B[K',
    '\r\u001B[K',
  ]);
});

it('fits a narrow terminal, and has no trouble with nothing to do', () => {
  expect(written({ isTTY: true, columns: 12 }, (bar) => bar.show('Go', 0, 0))).toEqual([
    '\rGo [#######\u001B[K',
  ]);
});

it('keeps out of a pipe', () => {
  expect(written({}, (bar) => (bar.show('Checking', 1, 2), bar.clear()))).toEqual([]);
});
