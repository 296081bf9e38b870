import { expect, it } from '@jest/globals';
import { EditionCheck } from './editions.js';

const DECIDED = { winner: 'red', rulesEdition: 2 };

const supplied = (rulesEdition) => [{ rulesEdition }, {}];
const named = (rulesEdition) => [{ rulesEdition }, { rulesEdition }];

function follow(...events) {
  const check = new EditionCheck();
  return events.map(([read, stored]) => check.expected(DECIDED, read, stored));
}

it('editions that upcasters supply may come in any order, and each event is expected with its own', () => {
  expect(follow(supplied(2), supplied(1), named(2), supplied(2))).toEqual(
    [2, 1, 2, 2].map((rulesEdition) => ({ winner: 'red', rulesEdition })),
  );
});

it.each([
  ['supplied after one that is named', [named(2), supplied(1)]],
  ['named after one that is named', [named(2), named(1)]],
  ['the first to be named', [named(1)]],
])('edition 1 cannot be %s', (_, events) => {
  expect(() => follow(...events)).toThrow('It goes by edition 1 of the rules, but edition 2 was in force.');
});

it('edition 2 cannot follow edition 3', () => {
  expect(() => follow(named(2), named(3), supplied(2))).toThrow(
    'It goes by edition 2 of the rules, but edition 3 was in force.',
  );
});

it.each([[named(4)], [named('2')], [named(undefined)], [[null, null]]])(
  '%j is of no known edition',
  (event) => {
    expect(() => follow(event)).toThrow('It names no edition of the rules that is known.');
  },
);

it('an event that has no edition by the rules is expected with none', () => {
  expect(new EditionCheck().expected({ column: 4 }, ...named(1))).toEqual({ column: 4 });
});
