import { describe, expect, it } from '@jest/globals';
import { balancedOpenings } from '#contest';
import { ADMIN, principalOf } from '#principal';
import { CLASSIC } from '#rules';
import { after, AT, CLOCK, discDropped, drop, fold, record } from '../../../../test/support/given.js';
import { callOff } from './call-off.js';
import { correctedRecord } from './correct-game.js';
import { decideAgain } from './decide-again.js';
import { openingDiscsOf, turnOf } from './game.js';
import { startPairedGame } from './paired-game.js';
import { recordGame } from './record-game.js';
import { describeEvent, describeGame } from './sentences.js';
import { timeOut } from './time-out.js';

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

describe.each([
  [3, 'green', 'red'],
  [4, 'red', 'green'],
])('a tournament’s game with %i given discs, so that %s is first', (discs, first, second) => {
  const opening = balancedOpenings('seed', 50).find(({ length }) => length === discs);
  const setup = { ...GAME, clock: CLOCK, tournamentId: 'cup', showUpSeconds: 60, rulesEdition: 2, opening };
  const ids = { red: 'ola', green: 'jan' };
  const begun = () => startPairedGame(setup);
  const moved = (events, color) => [...events, ...drop(ids[color], 4)(fold(events), after(50_000))];

  it('has them from its start, and they earn no time', () => {
    expect(fold(begun())).toMatchObject({
      moves: opening,
      clock: { remainingMs: { red: 10_000, green: 10_000 } },
    });
    expect(turnOf(fold(begun()))).toBe(first);
    expect(describeEvent(begun()[0], fold(begun()), NAMES)).toContain(`, from an opening of ${discs} discs.`);
  });

  it('starts each clock with that player’s own first disc, and is rated after both', () => {
    const game = fold(moved(moved(begun(), first), second));

    expect(game.clock.remainingMs).toEqual({ red: 12_000, green: 12_000 });
    expect(timeOut(game, after(12_000))).toMatchObject([
      { data: { winner: second, rated: true, opening: null } },
    ]);
  });

  it('is forfeited by whoever stays away', () => {
    const forfeit = { reason: 'timeout', rated: false };

    expect(timeOut(fold(begun()), after(60_000))).toEqual([]);
    expect(timeOut(fold(begun()), after(60_000), { isSecondSeen: true })).toMatchObject([
      { data: { ...forfeit, winner: second, seen: true } },
    ]);
    expect(timeOut(fold(moved(begun(), first)), after(60_000))).toMatchObject([
      { data: { ...forfeit, winner: first } },
    ]);
  });

  it('says who stayed away first, if both did', () => {
    const game = fold([...begun(), ...timeOut(fold(begun()), after(120_000))]);
    expect(describeGame(game, NAMES)).toContain(`(${first}) did not drop a first disc in time`);
  });

  it('is called off like one in which nobody has moved', () => {
    expect(callOff(fold(begun()), ids[first], after(0))).toMatchObject([{ data: { reason: 'annulled' } }]);
    expect(callOff(fold(begun()), ids[first], after(60_000))).toEqual([]);
    expect(callOff(fold(begun()), ids[second], after(60_000))).toMatchObject([
      { data: { reason: 'timeout' } },
    ]);
  });

  it('is verified with them, if they are a draw by the book', () => {
    const [created] = record(begun());
    const again = (changes) =>
      decideAgain(undefined, { ...created, data: { ...created.data, ...changes } }, principalOf('system'));

    expect(again({})).toEqual(begun());
    for (const changes of [{ openingMoves: [4, 1, 4] }, { columns: 8 }])
      expect(() => again(changes)).toThrow('Its opening is not a draw by the book.');
  });
});
