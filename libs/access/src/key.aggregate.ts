import { includesRole, type Role } from '#contract';
import type { Aggregate, Past } from '#event-store';
import { decideAgain, evolve, type KeyEvent, type KeyState } from './domain/key.js';

/** Its name is the text of its first event, and its token's hash is that event's credential. */
export const KEY: Aggregate<KeyState, KeyEvent> = {
  category: 'key',
  schemas: { KeyCreated: {}, KeyRevoked: {} },
  evolve,
  decideAgain: async (key, event, past) => decideAgain(past.id, key, event, await roleOfActor(past)),

  /** It may have been revoked: a command that was let in just before can be stored just after. */
  async requireActor(past) {
    if (past.by.kind === 'admin' && !includesRole((await roleOfActor(past)) ?? 'reader', 'organiser'))
      throw new Error(`Key ${String(past.by.keyId)} was never made, or may change nothing.`);
  },
};

export async function roleOfActor({ by, stateOf }: Past): Promise<Role | undefined> {
  if (by.kind !== 'admin') return undefined;
  return by.keyId === undefined ? 'admin' : (await stateOf(KEY, by.keyId))?.role;
}
