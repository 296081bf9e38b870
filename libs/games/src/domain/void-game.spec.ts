import { describe, it } from '@jest/globals';
import {
  cancelled,
  finished,
  gameUnvoided,
  gameVoided,
  given,
  playing,
  unvoid,
  voided,
  voidFor,
  waiting,
} from '../../../../test/support/given.js';
import { GameNotFinished, VersionConflict } from './refusals.js';

describe('voiding', () => {
  it('records its reason', () => {
    given(finished()).when(voidFor('collusion')).emits(gameVoided('collusion'));
  });

  it('again changes nothing, not even the reason', () => {
    given(voided()).when(voidFor('mistake')).emits();
  });

  it('can be undone, once', () => {
    given(voided()).when(unvoid()).emits(gameUnvoided());
    given([...voided(), gameUnvoided()])
      .when(unvoid())
      .emits();
  });

  it('can be done again after that', () => {
    given([...voided(), gameUnvoided()])
      .when(voidFor('other'))
      .emits(gameVoided('other'));
  });
});

describe.each([
  ['voiding', (version) => voidFor('other', version)],
  ['undoing it', unvoid],
])('%s', (_, command) => {
  it.each([[waiting()], [playing()], [cancelled()]])('needs a result (%#)', (history) => {
    given(history)
      .when(command())
      .isRefusedWith(GameNotFinished, 'This game has no result. Only a won or drawn game has one.');
  });

  it('checks the version', () => {
    given(voided())
      .when(command(3))
      .isRefusedWith(VersionConflict, 'The game is at version 4, not 3. Read it again before you act.');
  });
});
