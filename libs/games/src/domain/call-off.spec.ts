import { describe, expect, it } from '@jest/globals';
import { principalOf } from '#principal';
import {
  after,
  at,
  CLOCK,
  discDropped,
  fold,
  gameCancelled,
  gameCreated,
  gameWon,
  given,
  left,
  playerJoined,
} from '../../../../test/support/given.js';
import { callOff } from './call-off.js';
import { decideAgain, forfeiter } from './decide-again.js';
import { NotAParticipant } from './refusals.js';
import { describeEvent, describeGame } from './sentences.js';

const NAMES = new Map([
  ['ola', 'Ola'],
  ['jan', 'Jan'],
]);
const PAIRED = { tournamentId: 'cup', showUpSeconds: 5 };
const begun = (settings) => [gameCreated({ invited: 'jan', ...settings }), playerJoined('jan', 'green')];
const oneDisc = (settings = PAIRED) => [...begun(settings), discDropped('red', 1, 1)];
const twoDiscs = (settings = PAIRED) => [...oneDisc(settings), discDropped('green', 1, 2)];
const wonBy = (winner, facts) =>
  gameWon(winner, [], { moveCount: 2, opening: 1, tournamentId: 'cup', ...facts });
const OLA_LOSES = wonBy('green', { reason: 'resignation', withdrew: true });
const JAN_LEAVES_EARLY = { type: 'GameCancelled', data: { reason: 'annulled', color: 'green' } };
const leave = (leaver) => (game, now) => callOff(game, leaver, now);

it('a game that its tournament no longer needs is annulled', () => {
  given(twoDiscs()).when(leave(undefined)).emits(gameCancelled('annulled'));
});

it.each([undefined, 'ola'])('a game that has ended is left alone (leaver: %s)', (leaver) => {
  given([...twoDiscs(), OLA_LOSES])
    .when(leave(leaver))
    .emits();
});

describe('a player who withdraws', () => {
  it('loses a rated game once both have moved', () => {
    given(twoDiscs()).when(leave('ola')).emits(OLA_LOSES);
    given(twoDiscs({ ...PAIRED, clock: CLOCK }))
      .when(leave('ola'), after(4000))
      .emits(left(6000, 10_000, OLA_LOSES));
  });

  it('has their game annulled before that', () => {
    given(oneDisc()).when(leave('jan')).emits(JAN_LEAVES_EARLY);
  });

  it('keeps a game that they had won on time', () => {
    given(twoDiscs({ ...PAIRED, clock: CLOCK }))
      .when(leave('jan'), after(10_000))
      .emits(left(0, 10_000, wonBy('green', { reason: 'timeout' })));
  });

  it('must be one of its players', () => {
    expect(() => leave('ewa')(fold(twoDiscs()), after(0))).toThrow(NotAParticipant);
  });

  it.each([
    [twoDiscs(), OLA_LOSES, 'Ola (red) withdrew from the tournament. Jan (green) wins.'],
    [oneDisc(), JAN_LEAVES_EARLY, 'Jan (green) withdrew from the tournament. The game is cancelled.'],
  ])('is said to have done so (%#)', (history, event, sentence) => {
    const game = fold([...history, event]);
    expect([describeEvent(event, game, NAMES), describeGame(game, NAMES)]).toEqual([sentence, sentence]);
  });
});

describe('verify', () => {
  const again = (history, event, actor) => decideAgain(fold(history), at(60_000, event), principalOf(actor));

  it('takes a withdrawal from the service', () => {
    const timed = left(6000, 10_000, OLA_LOSES);
    expect(again(twoDiscs({ ...PAIRED, clock: CLOCK }), timed, 'system')).toEqual([timed]);
    expect(again(oneDisc(), JAN_LEAVES_EARLY, 'system')).toEqual([JAN_LEAVES_EARLY]);
  });

  it('takes none from anybody else, or outside a tournament', () => {
    expect(again(twoDiscs(), OLA_LOSES, 'ola')).toEqual([]);
    expect(again(oneDisc(), JAN_LEAVES_EARLY, 'admin')).toEqual([]);
    expect(again(twoDiscs({}), OLA_LOSES, 'system')).toEqual([]);
  });

  it('does not take the leaver to have been suspended', () => {
    expect(forfeiter(fold(twoDiscs()), OLA_LOSES)).toBeNull();
  });

  it('lets no leaver escape a loss', () => {
    expect(again(twoDiscs(), JAN_LEAVES_EARLY, 'system')).toMatchObject([{ type: 'GameWon' }]);
  });
});
