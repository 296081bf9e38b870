import { describe, expect, it } from '@jest/globals';
import { ADMIN, principalOf } from '#principal';
import {
  after,
  at,
  cancelled,
  finished,
  fold,
  gameCancelled,
  gameDrawn,
  gameWon,
  given,
  left,
  midGame,
  playing,
  waiting,
} from '../../../../test/support/given.js';
import { adjudicate, annul } from './adjudicate.js';
import { decideAgain } from './decide-again.js';
import { GameNotStarted, GameOver, VersionConflict } from './refusals.js';
import { describeEvent, describeGame } from './sentences.js';

const award = (winner, expectedVersion) => (game, now) =>
  adjudicate(game, { by: ADMIN, expectedVersion }, winner, now);
const callOff = (expectedVersion) => (game, now) => annul(game, { by: ADMIN, expectedVersion }, now);

const begun = () => playing('R G . . . . .');
const facts = { reason: 'adjudication', moveCount: 2, opening: 1 };

describe('adjudicating a game', () => {
  it.each([
    ['red', gameWon('red', [], facts)],
    ['green', gameWon('green', [], facts)],
    ['draw', gameDrawn(facts)],
  ])('can give it to %s', (winner, event) => {
    given(begun()).when(award(winner)).emits(event);
  });

  it('leaves it unrated until both have dropped a disc', () => {
    given(playing())
      .when(award('red'))
      .emits(gameWon('red', [], { reason: 'adjudication', rated: false }));
  });

  it.each([
    [3000, 8000],
    [60_000, 0],
  ])('stops the clock after %d ms, even if a flag should have fallen', (spent, remaining) => {
    given(midGame())
      .when(award('red'), after(spent))
      .emits(left(remaining, 9000, gameWon('red', [], facts)));
  });

  it('needs two players', () => {
    given(waiting())
      .when(award('red'))
      .isRefusedWith(GameNotStarted, 'This game has not started. Wait for a second player to join.');
  });
});

describe('annulling a game', () => {
  it.each([[waiting()], [begun()]])('ends it with no result (%#)', (history) => {
    given(history).when(callOff()).emits(gameCancelled('annulled'));
  });

  it('stops the clock', () => {
    given(midGame())
      .when(callOff(), after(3000))
      .emits(left(8000, 9000, gameCancelled('annulled')));
  });
});

describe.each([
  ['adjudicating', (version) => award('draw', version)],
  ['annulling', callOff],
])('%s', (_, command) => {
  it.each([[finished()], [cancelled()]])('needs a game that is not over (%#)', (history) => {
    expect(() => command()(fold(history), after(0))).toThrow(GameOver);
  });

  it('checks the version', () => {
    given(begun())
      .when(command(3))
      .isRefusedWith(VersionConflict, 'The game is at version 4, not 3. Read it again before you act.');
  });
});

describe.each([
  [begun(), gameWon('green', [], facts), 'An admin ended the game. Jan (green) wins.'],
  [midGame(), left(0, 9000, gameDrawn(facts)), 'An admin ended the game as a draw.'],
  [waiting(), gameCancelled('annulled'), 'An admin cancelled the game.'],
  [midGame(), left(8000, 9000, gameCancelled('annulled')), 'An admin cancelled the game.'],
])('an admin’s ending (%#)', (history, event, sentence) => {
  it('is told', () => {
    const [game, names] = [fold([...history, event]), new Map([['jan', 'Jan']])];

    expect([describeGame(game, names), describeEvent(event, game, names)]).toEqual([sentence, sentence]);
  });

  it('is decided again for an admin, and for nobody else', () => {
    const decided = ['admin', 'admin:key', 'ola', 'system'].map((actor) =>
      decideAgain(fold(history), at(20_000, event), principalOf(actor)),
    );

    expect(decided).toEqual([[event], [event], [], []]);
  });
});
