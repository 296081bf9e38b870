import { expect, it, jest } from '@jest/globals';
import { allItems } from '#contract';
import { ofOneMoment } from './one-moment.js';

/** Ola and Jan change places after every read. */
function changingRanking(limit, asked = {}) {
  let head = 0;
  return jest.fn(async (cursor = '0', moment) => {
    const { asOf, position } = { ...asked, ...moment };
    const [at, end] = [position ?? head++, Number(cursor) + limit];
    const items = (at % 2 ? ['Jan', 'Ola'] : ['Ola', 'Jan']).slice(Number(cursor), end);
    return { value: { items, next: end < 2 ? String(end) : null, position: asOf ? at : position } };
  });
}

async function namesIn(ranking) {
  const read = ofOneMoment(ranking);
  return (await allItems(async (cursor) => (await read(cursor)).value)).sort();
}

it.each([{}, { asOf: '2026-03-01' }, { position: 1 }])('has each player once, for %j', async (asked) => {
  expect(await namesIn(changingRanking(1, asked))).toEqual(['Jan', 'Ola']);
});

it('reads a ranking of one part only once', async () => {
  const ranking = changingRanking(2);

  await namesIn(ranking);

  expect(ranking).toHaveBeenCalledTimes(1);
});
