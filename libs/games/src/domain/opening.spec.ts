import { describe, expect, it } from '@jest/globals';
import { ADMIN, principalOf } from '#principal';
import { CLASSIC } from '#rules';
import { AT, discDropped, fold, record } from '../../../../test/support/given.js';
import { correctedRecord } from './correct-game.js';
import { decideAgain } from './decide-again.js';
import { openingDiscsOf, turnOf } from './game.js';
import { recordGame } from './record-game.js';
import { describeEvent, describeGame } from './sentences.js';

const NAMES = new Map(Object.entries({ ola: 'Ola', jan: 'Jan' }));
const GAME = { gameId: 'game', first: 'ola', second: 'jan', ...CLASSIC, rated: true };

describe('a record with an opening', () => {
  const RECORD = { ...GAME, color: 'red', moves: [1, 2, 1, 2, 1, 2, 1], openingDiscs: 3 };
  const eventsOf = (changes) => recordGame({ ...RECORD, ...changes }, Date.parse(AT), 100);

  it('names the given discs when it is created, and no first column in its result', () => {
    expect(eventsOf()[0].data.openingMoves).toEqual([1, 2, 1]);
    expect(eventsOf().at(-1).data).toMatchObject({ moveCount: 7, opening: null, rated: true });
    expect(eventsOf({ openingDiscs: 0 })).toStrictEqual(eventsOf({ openingDiscs: undefined }));
  });

  it('has no more given discs than moves', () => {
    expect(() => eventsOf({ openingDiscs: 8 })).toThrow(
      'openingDiscs must be at most 7, the number of moves.',
    );
  });

  it.each([
    [5, true],
    [6, false],
    [7, false],
  ])('is rated only if both have dropped a disc of their own (%i given)', (openingDiscs, rated) => {
    expect(eventsOf({ openingDiscs }).at(-1).data.rated).toBe(rated);
  });

  it('gives nobody the turn until the last given disc is in', () => {
    const games = [2, 3, 4, 5, 6].map((version) => fold(eventsOf().slice(0, version)));

    expect(games.map(turnOf)).toEqual([null, null, null, 'green', 'red']);
    expect(games.map(openingDiscsOf)).toEqual([0, 1, 2, 3, 3]);
  });

  it('says which discs were given', () => {
    const events = eventsOf();

    expect(events.slice(4, 7).map((event) => describeEvent(event, fold(events), NAMES))).toEqual([
      'The opening gave Ola (red) a disc in column 1.',
      'Jan (green) dropped a disc in column 2.',
      'Ola (red) dropped a disc in column 1.',
    ]);
    expect([5, 6].map((version) => describeGame(fold(events.slice(0, version)), NAMES))).toEqual([
      expect.stringMatching(/^The opening gave Ola \(red\) a disc in column 1\. Jan \(green\) to move\./),
      expect.stringMatching(/^Jan \(green\) dropped a disc in column 2\. Ola/),
    ]);
  });

  it('is verified against the discs that it names', () => {
    const events = record(eventsOf());
    const again = (index, event) => decideAgain(fold(events.slice(0, index)), event, principalOf('admin'))[0];

    expect(events.slice(0, -1).map((event, index) => again(index, event))).toEqual(eventsOf().slice(0, -1));
    expect(again(2, discDropped('red', 7, 1))).toEqual(discDropped('red', 1, 1));
  });

  it.each([
    [{}, 3],
    [{ openingDiscs: 0 }, 0],
    [{ moves: [] }, 0],
  ])('is corrected with %j to have %i', (changes, count) => {
    expect(correctedRecord(fold(eventsOf()), { by: ADMIN }, 'new', changes).openingDiscs).toBe(count);
  });
});
