import { expect, it } from '@jest/globals';
import { seededRandom } from './random.js';
import { fitRatings } from './ratings.js';
import { fixturesOf } from './schedule.js';

const everybody = (count) => Array.from({ length: count }, (_, program) => program);

/** How an opening's second game goes with its first. Each keeps the expected score. */
const KINDS = {
  apart: (luck, random) => random(),
  'decided by the opening': (luck, random) => (random() < 0.7 ? 1 - luck : random()),
  alike: (luck, random) => (random() < 0.7 ? luck : random()),
};

/** The share of intervals that hold the true strength. */
function coverage(kind, programs, openings, spread) {
  const random = seededRandom(`${kind} ${programs}`);
  const held = [];
  while (held.length < 3000) {
    const drawn = everybody(programs).map(() => spread * random());
    const truth = drawn.map((elo) => elo - drawn.reduce((a, b) => a + b) / programs);
    const observations = [...fixturesOf(programs, Array(openings).fill([]))].map(({ pair }) => {
      const chance = 1 / (1 + 10 ** ((truth[pair[1]] - truth[pair[0]]) / 400));
      const draws = 0.3 * Math.min(chance, 1 - chance);
      const pointsBy = (luck) => (luck < chance - draws ? 1 : Number(luck < chance + draws) / 2);
      const luck = random();
      return { pair, points: pointsBy(luck) + pointsBy(KINDS[kind](luck, random)) };
    });
    for (const [program, { eloLow, eloHigh }] of fitRatings(
      programs,
      observations,
      everybody(programs),
    ).entries())
      held.push(eloLow <= truth[program] && truth[program] <= eloHigh);
  }
  return held.filter(Boolean).length / held.length;
}

it.each(Object.keys(KINDS))(
  'about 95%% of intervals hold the true strength, if an opening’s games are %s',
  (kind) => {
    for (const share of [
      coverage(kind, 2, 50, 300),
      coverage(kind, 6, 10, 500),
      coverage(kind, 30, 10, 1000),
    ]) {
      expect(share).toBeGreaterThan(0.935);
      expect(share).toBeLessThan(0.97);
    }
    // So few games get an interval that errs on the wide side.
    expect(coverage(kind, 2, 10, 300)).toBeGreaterThan(0.935);
  },
);
