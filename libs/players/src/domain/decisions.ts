import type { PlayerStatus } from '#contract';
import { type Principal, Suspended } from '#principal';
import type { Account, PlayerEvent } from './account.js';
import { PlayerNotFound, TokenRevoked } from './refusals.js';

export type Decision = (account: Account, by: Principal) => PlayerEvent[];

export function register(playerId: string): PlayerEvent[] {
  return [{ type: 'PlayerRegistered', data: { playerId } }];
}

export const rename: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireUnerased(account);
  requireFree(account, by);
  return [event('PlayerRenamed', account)];
};

export const replaceToken: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireUnerased(account);
  return [event('TokenReplaced', account)];
};

export const suspend: Decision = (account) => {
  requireUnerased(account);
  return account.status === 'suspended' ? [] : [event('PlayerSuspended', account)];
};

export const reinstate: Decision = (account) => {
  requireUnerased(account);
  return account.status === 'suspended' ? [event('PlayerReinstated', account)] : [];
};

export const erase: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireFree(account, by);
  return account.status === 'erased' ? [] : [event('PlayerErased', account)];
};

/** What the command that must have caused an event of this type gives, were it sent `by` them. */
export function decideAgain(
  id: string,
  account: Account | undefined,
  type: string,
  by: Principal,
): PlayerEvent[] {
  const isOwner = by.kind === 'player' && by.playerId === id;
  if (!isOwner && by.kind !== 'admin') return [];
  if (!account) return type === 'PlayerRegistered' ? register(id) : [];

  const decisions = new Map([
    ['PlayerRenamed', rename],
    ['TokenReplaced', replaceToken],
    ['PlayerErased', erase],
    ['PlayerSuspended', isOwner ? undefined : suspend],
    ['PlayerReinstated', isOwner ? undefined : reinstate],
  ]);
  return decisions.get(type)?.(account, by) ?? [];
}

export function requireInvitable(status: PlayerStatus): void {
  if (status === 'erased') throw new PlayerNotFound('That player has been erased. Invite another.');
  if (status === 'suspended') throw new Suspended('That player is suspended. Invite another.');
}

function event(type: PlayerEvent['type'], { id }: Account): PlayerEvent {
  return { type, data: { playerId: id } };
}

/** The guard goes by a cache. That must not let a revoked token take the account back. */
function requireCurrentToken({ tokenVersion }: Account, by: Principal): void {
  if (by.kind === 'player' && (by.accountVersion ?? tokenVersion) < tokenVersion) throw new TokenRevoked();
}

function requireUnerased({ status }: Account): void {
  if (status === 'erased') throw new PlayerNotFound();
}

/** A suspended player may not slip away under another name, or none. */
function requireFree({ status }: Account, by: Principal): void {
  if (by.kind === 'player' && status === 'suspended') throw new Suspended();
}
