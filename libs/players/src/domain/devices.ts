import type { Principal } from '#principal';
import { type Account, eventOf, type PlayerEvent, tokensOf } from './account.js';
import type { Decision } from './decisions.js';
import { requireCurrentToken, requireFree, requireUnerased } from './preconditions.js';
import { AlreadyLinked, NotLinked, TokenNotFound } from './refusals.js';

export const MAX_TOKENS = 20;

export const link: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireUnerased(account);
  requireFree(account, by);
  if (account.linkVersion !== null) throw new AlreadyLinked('player');
  return [eventOf('IdentityLinked', account)];
};

export const unlink: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireUnerased(account);
  requireFree(account, by);
  return account.linkVersion === null ? [] : [eventOf('IdentityUnlinked', account)];
};

/** For one who has signed in with the identity that was linked at this version. */
export function addToken(account: Account, linkVersion: number | null): PlayerEvent[] {
  if (account.linkVersion === null || account.linkVersion !== linkVersion) throw new NotLinked();
  const oldest = tokensOf(account).length >= MAX_TOKENS ? account.addedTokens.slice(0, 1) : [];
  return [eventOf('TokenAdded', account), ...oldest.map((tokenId) => ended(account, tokenId))];
}

export function endToken(account: Account, by: Principal, tokenId: number): PlayerEvent[] {
  requireCurrentToken(account, by);
  if (!tokensOf(account).includes(tokenId)) throw new TokenNotFound();
  return [ended(account, tokenId)];
}

function ended({ id }: Account, tokenId: number): PlayerEvent {
  return { type: 'TokenEnded', data: { playerId: id, tokenId } };
}
