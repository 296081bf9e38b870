import { expect, it } from '@jest/globals';
import { SYSTEM } from '#principal';
import { Departures } from '../../libs/games/src/departures.js';
import { decideAgain } from '../../libs/games/src/domain/decide-again.js';
import { CallOffGameHandler } from '../../libs/games/src/use-cases/call-off-game.js';
import {
  after,
  at,
  finished,
  fold,
  gameCancelled,
  gameVoided,
  rematchCreated,
  rematchOffered,
} from '../support/given.js';
import { withHint } from './hint.js';

/** Hands the void of a game to the reactor twice, as after a crash, and returns what it added to the rematch. */
async function voidTwice(history) {
  const streams = { game: [...history, gameVoided('cheating')], rematch: [rematchCreated()] };
  const games = {
    require: async (id) => fold(streams[id]),
    act: async ({ gameId }, _, decide) => streams[gameId].push(...decide(fold(streams[gameId]), after(0))),
  };
  const commands = new CallOffGameHandler(games);
  const players = { departedAmong: async () => [] };
  const reactor = new Departures(commands, undefined, games, players, undefined, { register() {} });

  const event = { stream: 'game-game', ...gameVoided('cheating') };
  if (reactor.reads.types.includes(event.type))
    for (const delivered of [event, event]) await reactor.react(delivered, () => ({ by: SYSTEM }));
  return streams.rematch.slice(1);
}

it('calls off the rematch of a voided game, once', () =>
  withHint(
    'In libs/games/src/departures.ts, add GameVoided to `reads`. In `react`, load that game, and send CallOffGame for its rematchId.',
    async () =>
      expect(await voidTwice([...finished(), rematchOffered('red')])).toEqual([gameCancelled('annulled')]),
  ));

it('does nothing if there is no rematch', () =>
  withHint('A reactor that throws is stuck, so send no command for a game with no rematchId.', async () =>
    expect(await voidTwice(finished())).toEqual([]),
  ));

it('leaves a log that verify accepts', () =>
  withHint(
    'Verify decides the reactor’s event again. Let the system cancel a rematch in endAgain, in libs/games/src/domain/decide-again.ts.',
    () =>
      expect(decideAgain(fold([rematchCreated()]), at(0, gameCancelled('annulled')), SYSTEM)).toEqual([
        gameCancelled('annulled'),
      ]),
  ));
