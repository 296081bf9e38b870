import { expect, it } from '@jest/globals';
import { Aggregates } from './aggregates.js';

function registry(...aggregates) {
  const registered = new Aggregates();
  for (const aggregate of aggregates) registered.register(aggregate);
  return registered;
}

it('finds the aggregate of a stream, whatever hyphens its category or its id has', () => {
  const aggregates = registry({ category: 'sign-in' }, { category: 'lobby' });

  expect(
    ['sign-in-1', 'lobby-7x6x4-rated', 'sign-1', 'lobby'].map((stream) => aggregates.of(stream)?.category),
  ).toEqual(['sign-in', 'lobby', undefined, undefined]);
});

it.each([
  ['game', 'game'],
  ['game', 'game-night'],
  ['game-night', 'game'],
])('refuses the categories %s and %s, which could name one stream', (first, second) => {
  expect(() => registry({ category: first }, { category: second })).toThrow('A stream could be both');
});

it('keeps the schemas of two aggregates apart, though their events share a name', () => {
  const aggregates = registry(
    { category: 'old', schemas: { Opened: { upcasters: [() => ({})] } } },
    { category: 'new', schemas: { Opened: {} } },
  );

  expect(['old-1', 'new-1'].map((stream) => aggregates.schemaVersionOf(stream, 'Opened'))).toEqual([2, 1]);
});
