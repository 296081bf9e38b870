import { COMPUTER_ID } from '#contract';
import { type Aggregate, streamOf } from '#event-store';
import type { EventRef } from '#principal';
import { type Account, evolve, type PlayerEvent } from './domain/account.js';
import { decideAgain } from './domain/decide-again.js';

export const PLAYER: Aggregate<Account, PlayerEvent> = {
  category: 'player',
  schemas: {
    PlayerRegistered: {},
    PlayerRenamed: {},
    // Version 2 added `via` and `shared`.
    TokenAdded: { upcasters: [(data) => ({ ...(data as object), via: 'provider', shared: false })] },
    // Version 2 of these two added `byToken`. Before it, all of a player's tokens came from the same hands.
    TokenReplaced: { upcasters: [(data) => data] },
    IdentityLinked: { upcasters: [(data) => data] },
    TokenEnded: {},
    CardIssued: {},
    CardEnded: {},
    LinkEnded: {},
    IdentityUnlinked: {},
    PlayerSuspended: {},
    PlayerReinstated: {},
    PlayerErased: {},
  },
  evolve,

  decideAgain(account, event, { id, by }) {
    if (event.data.playerId !== id) throw new Error('It is not in its player’s stream.');
    return decideAgain(id, account, event, by);
  },

  async requireActor({ by, stateOf }) {
    if (by.kind === 'player' && by.playerId !== COMPUTER_ID && !(await stateOf(PLAYER, by.playerId))) {
      throw new Error(`Player ${by.playerId} is not registered.`);
    }
  },
};

export function registrationOf(playerId: string): EventRef {
  return { stream: streamOf(PLAYER, playerId), version: 1 };
}
