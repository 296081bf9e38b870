import { seededRandom } from './seed-games.js';
import { playOut, running } from './tournament.js';

const SCORES = [
  [1, 0],
  [0, 1],
  [0.5, 0.5],
];

/** Each size from 3 to 12, with each number of rounds that it allows. */
export const SMALL_FIELDS = Array.from({ length: 10 }, (_, index) => index + 3).flatMap((count) =>
  Array.from({ length: count - 1 + (count % 2) }, (_, index) => [count, index + 1]),
);

/** Of so many events with random results, the numbers of those that end early, or repeat a pairing or a bye. */
export function spoiltEvents(count, rounds, events) {
  const below = seededRandom(100 * count + rounds);
  return Array.from({ length: events }, (_, event) => event).filter(() => {
    const { pairings } = playOut(running(count, { rounds }), () => SCORES[below(3)]);
    const pairs = new Set(pairings.flat().map(({ first, second }) => [first, second].sort().join()));
    return pairings.length !== rounds || pairs.size !== rounds * Math.ceil(count / 2);
  });
}
