import type { PlayerStatus } from '#contract';
import { type Principal, Suspended } from '#principal';
import { type Account, eventOf, type PlayerEvent } from './account.js';
import { requireCurrentToken, requireFree, requireUnerased } from './preconditions.js';
import { PlayerNotFound } from './refusals.js';

export type Decision = (account: Account, by: Principal) => PlayerEvent[];

export function register(id: string, isLinked = false): PlayerEvent[] {
  return [eventOf('PlayerRegistered', { id }), ...(isLinked ? [eventOf('IdentityLinked', { id })] : [])];
}

export const rename: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireUnerased(account);
  requireFree(account, by);
  return [eventOf('PlayerRenamed', account)];
};

export const replaceToken: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireUnerased(account);
  // Whoever else has had the old token may have linked their own account, and would sign in again.
  const isUnlinked = by.kind === 'admin' && account.linkVersion !== null;
  return [...(isUnlinked ? [eventOf('IdentityUnlinked', account)] : []), eventOf('TokenReplaced', account)];
};

export const suspend: Decision = (account) => {
  requireUnerased(account);
  return account.status === 'suspended' ? [] : [eventOf('PlayerSuspended', account)];
};

export const reinstate: Decision = (account) => {
  requireUnerased(account);
  return account.status === 'suspended' ? [eventOf('PlayerReinstated', account)] : [];
};

export const erase: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireFree(account, by);
  return account.status === 'erased' ? [] : [eventOf('PlayerErased', account)];
};

export function requireInvitable(status: PlayerStatus): void {
  if (status === 'erased') throw new PlayerNotFound('That player has been erased. Invite another.');
  if (status === 'suspended') throw new Suspended('That player is suspended. Invite another.');
}
