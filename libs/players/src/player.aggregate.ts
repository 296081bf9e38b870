import { COMPUTER_ID } from '#contract';
import { type Aggregate, streamOf } from '#event-store';
import type { EventRef } from '#principal';
import { type Account, evolve, type PlayerEvent } from './domain/account.js';
import { decideAgain } from './domain/decide-again.js';
import { joinedTo, loadJoined } from './domain/merges.js';

export const PLAYER: Aggregate<Account, PlayerEvent> = {
  category: 'player',
  schemas: {
    // Version 2 added `bot`.
    PlayerRegistered: { upcasters: [(data) => data] },
    PlayerRenamed: {},
    ReferenceChanged: {},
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
    PlayerMerged: {},
    PlayerUnmerged: {},
    MergeReceived: {},
    MergeUndone: {},
    PlayerErased: {},
  },
  evolve,

  async decideAgain(account, event, { id, by, stateOf }) {
    if (event.data.playerId !== id) throw new Error('It is not in its player’s stream.');
    const named = event.type === 'PlayerMerged' ? [event.data.into] : account ? joinedTo(account) : [];
    const others = await loadJoined(named, async (other) => ({ state: await stateOf(PLAYER, other) }));

    const decided = decideAgain(id, account, event, by, (other) => {
      const state = others.get(other)?.state;
      if (!state) throw new Error(`Player ${other} is not registered.`);
      return state;
    });
    return decided.map((event) => ({ ...event, stream: streamOf(PLAYER, event.data.playerId) }));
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
