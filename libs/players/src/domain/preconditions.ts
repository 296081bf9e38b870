import { type Principal, Suspended } from '#principal';
import type { Account } from './account.js';
import { AccountMerged, PlayerNotFound, SharedDevice, TokenRevoked } from './refusals.js';

/** The guard goes by a cache. That must not let a revoked token take the account back. */
export function requireCurrentToken(account: Account, by: Principal): void {
  const { mainToken, addedTokens } = account;
  if (by.kind === 'player') requireUnmerged(account);
  if (by.kind !== 'player' || by.accountVersion === undefined) return;
  const isCurrent = by.tokenId
    ? addedTokens.includes(by.tokenId)
    : mainToken !== null && mainToken <= by.accountVersion;
  if (!isCurrent) throw new TokenRevoked();
}

/** The next person at a shared device must not be able to keep the account, or to end it. */
export function requireOwnDevice({ sharedTokens }: Account, by: Principal, act: string): void {
  if (by.kind === 'player' && by.tokenId && sharedTokens.includes(by.tokenId)) throw new SharedDevice(act);
}

export function requireUnerased({ status }: Account): void {
  if (status === 'erased') throw new PlayerNotFound();
}

export function requireUnmerged({ id, status, mergedInto }: Account): void {
  if (mergedInto && status !== 'erased') throw new AccountMerged(id);
}

/** A suspended player may not slip away under another name, or none. */
export function requireFree({ status }: Account, by: Principal): void {
  if (by.kind === 'player' && status === 'suspended') throw new Suspended();
}
