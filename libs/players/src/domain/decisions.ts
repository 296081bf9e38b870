import type { PlayerStatus } from '#contract';
import { type Principal, Suspended } from '#principal';
import { type Account, eventOf, grant, type PlayerEvent } from './account.js';
import {
  requireCurrentToken,
  requireFree,
  requireOwnDevice,
  requireUnerased,
  requireUnmerged,
} from './preconditions.js';
import { PlayerNotFound } from './refusals.js';

export type Decision = (account: Account, by: Principal) => PlayerEvent[];

interface Newcomer {
  readonly bot?: boolean;
  readonly isLinked?: boolean;
  readonly hasCard?: boolean;
  /** They register on a device that others use. It needs a card. */
  readonly isShared?: boolean;
}

export function register(id: string, { bot, isLinked, hasCard, isShared }: Newcomer = {}): PlayerEvent[] {
  const events: PlayerEvent[] = [
    { type: 'PlayerRegistered', data: { playerId: id, ...(bot && { bot: true }) } },
  ];
  if (isLinked) events.push(grant('IdentityLinked', { id }));
  if (hasCard) events.push(grant('CardIssued', { id }));
  // A main token never lapses. So nobody is told it, and they are signed in as if by their code.
  if (isShared)
    events.push(
      { type: 'TokenAdded', data: { playerId: id, via: 'code', shared: true } },
      { type: 'TokenEnded', data: { playerId: id, tokenId: 1 } },
    );
  return events;
}

export const rename: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireUnerased(account);
  requireFree(account, by);
  return [eventOf('PlayerRenamed', account)];
};

/** A merged account's can be changed too, which frees it for the survivor. */
export const changeReference: Decision = (account) => {
  requireUnerased(account);
  return [eventOf('ReferenceChanged', account)];
};

export const replaceToken: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireOwnDevice(account, by, 'replace your tokens');
  requireUnerased(account);
  requireUnmerged(account);
  // Whoever else has had the old token may have linked their own account, and would sign in again.
  const isUnlinked = by.kind === 'admin' && account.linkVersion !== null;
  return [...(isUnlinked ? [eventOf('IdentityUnlinked', account)] : []), grant('TokenReplaced', account, by)];
};

export const suspend: Decision = (account) => {
  requireUnerased(account);
  requireUnmerged(account);
  return account.status === 'suspended' ? [] : [eventOf('PlayerSuspended', account)];
};

export const reinstate: Decision = (account) => {
  requireUnerased(account);
  return account.status === 'suspended' ? [eventOf('PlayerReinstated', account)] : [];
};

export const erase: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireOwnDevice(account, by, 'erase your account');
  requireFree(account, by);
  return account.status === 'erased' ? [] : [eventOf('PlayerErased', account)];
};

export function requireInvitable(status: PlayerStatus): void {
  if (status === 'erased') throw new PlayerNotFound('That player has been erased. Invite another.');
  if (status === 'suspended') throw new Suspended('That player is suspended. Invite another.');
}
