import { describe, expect, it } from '@jest/globals';
import { SMALL_FIELDS, spoiltEvents } from '../../../../../test/support/random-swiss.js';
import { open } from '../../../../../test/support/tournament.js';
import { pairSwiss } from './swiss.js';

const RESULTS = {
  '>': { score: [1, 0], forfeit: false },
  '=': { score: [0.5, 0.5], forfeit: false },
  '+': { score: [1, 0], forfeit: true },
  '-': { score: [0, 0], forfeit: true },
};

/** In a round, `1>2` is a win, `1=2` a draw, `1+2` a win by forfeit, `1-2` a double forfeit, and `1` a bye. */
function next(count, played, { left = 1, gone = [], rulesEdition = 2 } = {}) {
  const pairings = played.map((round) =>
    round.split(' ').map(([first, sign = '>', second]) => ({
      first: `p${first}`,
      second: second ? `p${second}` : null,
      games: [],
      result: RESULTS[sign],
    })),
  );
  const cup = open(count);
  const entries = cup.entries.map((entry, index) => ({ ...entry, withdrawn: gone.includes(index + 1) }));
  return pairSwiss({ ...cup, entries, rulesEdition, pairings, rounds: played.length + left })
    .map(({ first, second }) => [first, second ?? []].flat().join('v').replaceAll('p', ''))
    .join(' ');
}

describe('a forfeit', () => {
  const LAST_WON_BY_FORFEIT = ['1+4 2>5', '4=2 5=3', '5>1 3>4'];

  it.each([1, 2])('keeps its winner from the bye, with %i rounds left', (left) => {
    expect(next(5, LAST_WON_BY_FORFEIT, { left, gone: [4, 5] })).not.toMatch(/ 1$/);
  });

  it('does not keep its loser from the bye', () => {
    expect(next(3, ['1+2 3'])).toMatch(/ 2$/);
  });

  it('lets its winner have the bye if nobody else can', () => {
    expect(next(4, ['1+4 2', '3'], { gone: [4] })).toMatch(/ 1$/);
  });

  it('lets its winner have the bye if nobody else can, with more rounds to come', () => {
    expect(next(5, ['1+4 2+5 3'], { left: 2, gone: [4, 5] })).toMatch(/ [12]$/);
  });

  it('is no meeting', () => {
    expect(next(2, ['1+2'])).toBe('1v2');
  });

  it('is no side', () => {
    expect(next(5, ['3>1 2=4', '1+4 5>2', '1+5'], { gone: [3, 4, 5] })).toBe('1v2');
  });

  it('is made up for once, and then the two get other opponents', () => {
    expect(next(6, ['1-2 3>5 4>6'], { gone: [5, 6] })).toMatch(/1v2|2v1/);
    expect(next(6, ['1-2 3>5 4>6', '1-2 3>6 4>5'], { gone: [5, 6] })).not.toMatch(/1v2|2v1/);
  });

  it('is tried a third time if there is no other round', () => {
    expect(next(2, ['1-2', '1-2'])).toBe('1v2');
  });

  it('in edition 1 is a meeting and a side, and no bar to the bye', () => {
    const rulesEdition = 1;

    expect(next(2, ['1+2'], { rulesEdition })).toBe('');
    expect(next(5, ['3>1 2=4', '1+4 5>2', '1+5'], { rulesEdition, gone: [3, 4, 5] })).toBe('2v1');
    expect(next(5, LAST_WON_BY_FORFEIT, { rulesEdition, gone: [4, 5] })).toMatch(/ 1$/);
  });
});

describe('looking ahead', () => {
  it('gives nobody a second bye', () => {
    expect(next(3, ['1+2 3', '1+3 2', '2+3 1'], { left: 2 })).toBe('');
  });

  it('pairs nobody who is alone', () => {
    expect(next(2, [], { left: 2, gone: [2] })).toBe('');
  });

  it('plays every round in a small field', () => {
    expect(SMALL_FIELDS.filter(([count, rounds]) => spoiltEvents(count, rounds, 3).length > 0)).toEqual([]);
  });
});
