import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { PlayerRecord } from './record.js';
import { afterGame, afterOutcome, NEWCOMER, NO_GAMES } from './standing.js';

const game = fc.record({
  outcome: fc.constantFrom('win', 'draw', 'loss'),
  board: fc.constantFrom('7x6x4', '8x7x4'),
  opponentRating: fc.integer({ min: 1000, max: 2000 }),
  opponentDeviation: fc.integer({ min: 50, max: 350 }),
  voided: fc.boolean(),
});

it('after any voids and unvoids, has what the games that count would give', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(game, { minLength: 1, maxLength: 250, size: 'max' }),
      fc.array(fc.nat(), { minLength: 1 }),
      async (played, toggles) => {
        const games = played.map((each, index) => ({ ...each, position: 10 * index }));
        const record = new PlayerRecord(structuredClone(games));
        const counted = (upTo = Infinity) =>
          games.filter(({ voided, position }) => !voided && position <= upTo);

        for (const toggled of toggles.map((toggle) => games[toggle % games.length])) {
          toggled.voided = !toggled.voided;
          expect(await record.setVoided(toggled.position, toggled.voided)).toEqual(
            counted().reduce(afterGame, NEWCOMER),
          );
          expect(record.countedAfter(toggled.position)).toBe(
            counted().length - counted(toggled.position).length,
          );
          expect(record.tallyOn('8x7x4')).toEqual(
            counted()
              .filter(({ board }) => board === '8x7x4')
              .reduce((tally, { outcome }) => afterOutcome(tally, outcome), NO_GAMES),
          );
        }

        const earliest = Math.min(...toggles.map((toggle) => toggle % games.length));
        const revisions = record.revisions();
        expect(revisions.flatMap(({ positions }) => positions)).toEqual(
          games.slice(earliest - (earliest % 100)).map(({ position }) => position),
        );
        const [{ positions, ratings }] = revisions;
        expect(ratings.at(-1)).toBe(
          Math.round(10 * counted(positions.at(-1)).reduce(afterGame, NEWCOMER).rating),
        );
      },
    ),
    { numRuns: 40 },
  ));
