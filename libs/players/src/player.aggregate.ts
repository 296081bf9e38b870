import { COMPUTER_ID } from '#contract';
import { type Aggregate, streamOf } from '#event-store';
import type { Premise } from '#principal';
import { type Account, evolve, type PlayerEvent } from './domain/account.js';
import { decideAgain } from './domain/decisions.js';

export const PLAYER: Aggregate<Account, PlayerEvent> = {
  category: 'player',
  schemas: {
    PlayerRegistered: {},
    PlayerRenamed: {},
    TokenReplaced: {},
    PlayerSuspended: {},
    PlayerReinstated: {},
    PlayerErased: {},
  },
  evolve,

  decideAgain(account, { type, data }, { id, by }) {
    if (data.playerId !== id) throw new Error('It is not in its player’s stream.');
    return decideAgain(id, account, type, by);
  },

  async requireActor({ by, stateOf }) {
    if (by.kind === 'player' && by.playerId !== COMPUTER_ID && !(await stateOf(PLAYER, by.playerId))) {
      throw new Error(`Player ${by.playerId} is not registered.`);
    }
  },
};

export function registrationOf(playerId: string): Premise {
  return { stream: streamOf(PLAYER, playerId), version: 1 };
}
