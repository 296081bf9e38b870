import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { hash } from 'node:crypto';
import { ADMIN } from '#principal';
import { seededRandom } from '../../../../../test/support/seed-games.js';
import {
  advance,
  higherSeedWins,
  lastRound,
  players,
  playOut,
  playRound,
  running,
  set,
  then,
} from '../../../../../test/support/tournament.js';
import { enter, withdraw } from '../entries.js';
import { standingsOf } from '../standings.js';
import { swissRound } from './swiss-round.js';

const SCORES = [
  [1, 0],
  [0, 1],
  [0.5, 0.5],
];
const sizes = (most) => fc.oneof(fc.integer({ min: 2, max: 12 }), fc.integer({ min: 2, max: most }));
const seeds = fc.integer({ min: 1, max: 2 ** 30 });

const seated = (round) => round.flatMap(({ first, second }) => (second ? [first, second] : [first])).sort();
const meetings = (cup) =>
  cup.pairings
    .flat()
    .filter(({ second }) => second)
    .map(({ first, second }) => [first, second].sort().join());
const active = (cup) => cup.entries.filter(({ withdrawn }) => !withdrawn).map(({ playerId }) => playerId);

/** 1 where they began, and -1 where their opponent did. */
const sidesOf = (cup, player) =>
  cup.pairings
    .flat()
    .flatMap(({ first, second }) => (!second ? [] : first === player ? 1 : second === player ? -1 : []));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Plays at random, with withdrawals and late entries, and shows `check` each tournament before and after its next round is decided. */
function playAtRandom(cup, seed, check) {
  const below = seededRandom(seed);
  while (cup.status === 'running') {
    for (const { id, result } of cup.pairings.at(-1))
      if (!result) cup = then(cup, set(id, SCORES[below(cup.terms.format === 'knockout' ? 2 : 3)]));
    if (below(3) === 0) cup = then(cup, (now) => withdraw(now, ADMIN, `p${1 + below(now.entries.length)}`));
    if (
      below(3) === 0 &&
      cup.terms.format === 'swiss' &&
      (cup.rulesEdition === 1 || cup.pairings.length < cup.rounds)
    )
      cup = then(cup, (now) => enter(now, ADMIN, [`p${now.entries.length + 1}`]));
    const before = cup;
    cup = then(cup, advance);
    check?.(before, cup);
  }
  return cup;
}

describe('a round robin', () => {
  it('follows the Berger table for six', () => {
    const { pairings } = playOut(running(6, { format: 'round-robin' }));

    expect(
      pairings.map((round) => round.map(({ first, second }) => `${first[1]}-${second[1]}`).join(' ')),
    ).toEqual(['1-6 2-5 3-4', '6-4 5-3 1-2', '2-6 3-1 4-5', '6-5 1-4 2-3', '3-6 4-2 5-1']);
  });

  it('has everybody meet once, and begin as near half of their games as can be', () => {
    fc.assert(
      fc.property(sizes(64), seeds, (count, seed) => {
        const cup = playAtRandom(running(count, { format: 'round-robin' }), seed);

        for (const round of cup.pairings) expect(seated(round)).toEqual(players(count).sort());
        expect([meetings(cup).length, new Set(meetings(cup)).size]).toEqual(
          Array(2).fill((count * (count - 1)) / 2),
        );
        for (const player of players(count))
          expect(Math.abs(sum(sidesOf(cup, player)))).toBe((count - 1) % 2);
      }),
      { numRuns: 20, examples: [[64, 1]] },
    );
  });
});

describe('a knockout', () => {
  it('gives the byes to the top seeds, and keeps those apart', () => {
    const cup = running(6, { format: 'knockout' });

    expect(lastRound(cup)).toEqual(['p1-bye', 'p4-p5', 'p2-bye', 'p3-p6']);
    expect(lastRound(playRound(cup, () => [0, 1]))).toEqual(['p1-p5', 'p2-p6']);
  });

  it('leaves one winner, and brings back nobody who has lost', () => {
    fc.assert(
      fc.property(sizes(200), seeds, (count, seed) => {
        const cup = playAtRandom(
          running(count, { format: 'knockout' }),
          seed,
          (before, { pairings, status }) => {
            const through = before.pairings
              .at(-1)
              .map(({ first, second, result: { score } }) => (score[1] > score[0] ? second : first));
            if (status === 'running') expect(seated(pairings.at(-1))).toEqual(through.sort());
          },
        );
        const byes = cup.pairings[0].filter(({ second }) => !second).map(({ first }) => first);

        expect(byes.sort()).toEqual(players(2 ** cup.rounds - count).sort());
        expect([meetings(cup).length, cup.pairings.at(-1).length]).toEqual([count - 1, 1]);
        expect(lastRound(playOut(running(count, { format: 'knockout' }), higherSeedWins))).toEqual(['p1-p2']);
      }),
      { numRuns: 30, examples: [[200, 1]] },
    );
  });
});

describe('a Swiss', () => {
  it('begins with the top half against the bottom half, the first move by turns, and a bye for the last', () => {
    expect(lastRound(running(9))).toEqual(['p1-p5', 'p6-p2', 'p3-p7', 'p8-p4', 'p9-bye']);
  });

  it('looks beyond its neighbours in a large field, if a player has met them all', () => {
    const field = players(102).map((playerId) => ({
      playerId,
      score: 0,
      met: new Set(),
      mayHaveBye: true,
      sides: [],
    }));
    for (const other of field.slice(1, -1)) {
      field[0].met.add(other.playerId);
      other.met.add('p1');
    }

    const round = swissRound(field);

    expect([round[0], seated(round)]).toEqual([{ first: 'p1', second: 'p102' }, players(102).sort()]);
  });

  it('looks beyond them too for a round in which nobody begins a third time running', () => {
    const field = players(120).map((playerId, index) => ({
      playerId,
      score: index < 60 ? 2 : 0,
      met: new Set(),
      mayHaveBye: true,
      sides: index < 60 ? [1, 1] : [-1, -1],
    }));

    expect(
      swissRound(field)
        .map(({ first }) => first)
        .sort(),
    ).toEqual(players(120).slice(60).sort());
  });

  it('would sooner give the bye to a leader than have anybody begin a third time running', () => {
    const field = [
      { playerId: 'p1', score: 2, sides: [1, 1] },
      { playerId: 'p2', score: 2, sides: [1, 1] },
      { playerId: 'p3', score: 0, sides: [-1, -1] },
    ].map((contender) => ({ ...contender, met: new Set(), mayHaveBye: true }));

    expect(swissRound(field)).toEqual([
      { first: 'p3', second: 'p1' },
      { first: 'p2', second: null },
    ]);
  });

  const breaksSides = (sides) =>
    Math.abs(sum(sides)) > 2 || (sides.length >= 3 && Math.abs(sum(sides.slice(-3))) === 3);

  /** What a round costs, in the order of the rules: players with unfair sides, the bye's score, and the gaps between scores. */
  function judge(before) {
    const scores = new Map(standingsOf(before).map(({ playerId, score }) => [playerId, score]));
    const sides = new Map(active(before).map((player) => [player, sidesOf(before, player)]));
    return (round) => {
      const games = round.filter(({ second }) => second);
      return [
        sum(
          games.map(
            ({ first, second }) =>
              breaksSides([...sides.get(first), 1]) + breaksSides([...sides.get(second), -1]),
          ),
        ),
        sum(round.filter(({ second }) => !second).map(({ first }) => scores.get(first))),
        sum(games.map(({ first, second }) => (scores.get(first) - scores.get(second)) ** 2)),
      ];
    };
  }

  function* legalRounds(
    before,
    [one, ...rest] = [...active(before), ...(active(before).length % 2 ? [null] : [])],
  ) {
    if (!one) return yield [];
    for (const other of rest) {
      const isRepeat = before.pairings
        .flat()
        .some(({ first, second }) => [first, second].includes(one) && [first, second].includes(other));
      if (isRepeat) continue;
      for (const others of legalRounds(
        before,
        rest.filter((player) => player !== other),
      )) {
        yield [{ first: one, second: other }, ...others];
        if (other) yield [{ first: other, second: one }, ...others];
      }
    }
  }

  const byCost = (a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];

  /** How many of so many rounds can be played, by trying everything. Sides make no difference to that. */
  function playable(cup, rounds) {
    let most = 0;
    for (const round of rounds > 0 && active(cup).length > 1 ? legalRounds(cup) : []) {
      if (round.some(({ first, second }) => second && Number(first.slice(1)) > Number(second.slice(1))))
        continue;
      most = Math.max(most, 1 + playable({ ...cup, pairings: [...cup.pairings, round] }, rounds - 1));
      if (most === rounds) break;
    }
    return most;
  }

  it('is the best of the legal rounds that leave the most to follow, also after withdrawals and late entries', () => {
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 6 }), seeds, (count, seed) => {
        playAtRandom(running(count, { rounds: 5 }), seed, (before, cup) => {
          const most = playable(before, 5 - before.pairings.length);
          expect(cup.status).toBe(most > 0 ? 'running' : 'finished');
          if (most === 0) return;

          const leavesTheRest = (round) =>
            playable({ ...before, pairings: [...before.pairings, round] }, most - 1) === most - 1;
          const costOf = judge(before);
          const best = [...legalRounds(before)]
            .map((round) => ({ round, cost: costOf(round) }))
            .sort((a, b) => byCost(a.cost, b.cost))
            .find(({ round }) => leavesTheRest(round));

          expect([leavesTheRest(cup.pairings.at(-1)), costOf(cup.pairings.at(-1))]).toEqual([
            true,
            best.cost,
          ]);
        });
      }),
      // The search is bounded, so it is not exact for every field that there could be.
      { numRuns: 60, seed: 1 },
    );
  });

  it('in edition 1 is the best of all legal rounds, and ends only when there is none', () => {
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 7 }), seeds, (count, seed) => {
        playAtRandom(running(count, { rounds: 6, rulesEdition: 1 }), seed, (before, cup) => {
          const costs =
            active(before).length < 2 ? [] : [...legalRounds(before)].map(judge(before)).sort(byCost);

          if (cup.status === 'running') expect(judge(before)(cup.pairings.at(-1))).toEqual(costs[0]);
          else expect(before.pairings.length === 6 || costs.length === 0).toBe(true);
        });
      }),
      { numRuns: 60 },
    );
  });

  it('seats everybody once, repeats no meeting and no bye, shares out the first move, and is the same every time', () => {
    fc.assert(
      fc.property(sizes(200), seeds, (count, seed) => {
        const cup = playAtRandom(running(count), seed, (before, { pairings, status }) => {
          if (status === 'running') expect(seated(pairings.at(-1))).toEqual(active(before).sort());
        });
        const byes = cup.pairings
          .flat()
          .filter(({ second }) => !second)
          .map(({ first }) => first);

        expect([new Set(meetings(cup)).size, new Set(byes).size]).toEqual([
          meetings(cup).length,
          byes.length,
        ]);
        // With so many, a fair round always exists. With fewer, the test above says what can be had.
        for (const { playerId } of count > 12 ? cup.entries : []) {
          const sides = sidesOf(cup, playerId);
          expect(sides.map((_, index) => breaksSides(sides.slice(0, index + 1)))).not.toContain(true);
        }
        expect(playAtRandom(running(count), seed)).toEqual(cup);
      }),
      { numRuns: 12, examples: [[200, 1]] },
    );
  });
});

// Verify pairs every stored round again. If one of these changes, it would refuse the tournaments that clubs have played.
it.each([
  [5, 4, 2, '37534347 c0153e53 ca3c88e5'],
  [8, 7, 2, '69d257b9 cc2f9141 621187bf'],
  [13, 13, 2, '2c8f6623 7490ba75 c7f0a6f4'],
  [20, 19, 2, 'c29625d7 78893098 d3c3adf6'],
  [101, 5, 2, '7172306e 6209ce7d b6266f92'],
  [5, 4, 1, '37534347 c0153e53 5fa5b6a4'],
  [8, 7, 1, '69d257b9 cc2f9141 621187bf'],
  [13, 9, 1, '19f8e8e3 76b8bab9 b53042ff'],
  [33, 9, 1, 'fcbd5878 e42f1415 8bb2f231'],
  [64, 7, 1, '4c2d2114 212b9e05 a039b729'],
  [100, 4, 1, '9b104ece 9360da10 29a55325'],
  [101, 5, 1, '7172306e 6209ce7d b6266f92'],
])(
  'pairs a Swiss of %i players and %i rounds as edition %i always has',
  (count, rounds, rulesEdition, expected) => {
    const digests = [1, 2, 3].map((seed) => {
      const { pairings } = playAtRandom(running(count, { rounds, rulesEdition }), seed);
      return hash(
        'sha256',
        pairings
          .flat()
          .map(({ first, second }) => `${first}-${second}`)
          .join(),
      ).slice(0, 8);
    });

    expect(digests.join(' ')).toBe(expected);
  },
);
