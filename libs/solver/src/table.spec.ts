import { expect, it } from '@jest/globals';
import { Table } from './table.js';

it('never takes one position for another, though both claim the same slot', () => {
  const table = new Table(16);
  const [low, high, bounds] = [12_345, 0, 0x4040];
  table.write(low, table.hash(low, high), bounds);

  // Four times as many keys as slots, so that some share its slot.
  const others = Array.from({ length: 2 ** 18 }, (_, index) => index + 1);
  const found = others.filter(
    (step) =>
      table.read(low, table.hash(low, high + step)) || table.read(low + step, table.hash(low + step, high)),
  );

  expect([table.read(low, table.hash(low, high)), found]).toEqual([bounds, []]);
});
