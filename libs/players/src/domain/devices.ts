import type { SignInWay } from '#contract';
import type { Principal } from '#principal';
import { type Account, eventOf, grant, type PlayerEvent, tokensOf } from './account.js';
import type { Decision } from './decisions.js';
import {
  requireCurrentToken,
  requireFree,
  requireOwnDevice,
  requireUnerased,
  requireUnmerged,
} from './preconditions.js';
import { AlreadyLinked, CardNotKnown, LinkUsed, NotLinked, TokenNotFound } from './refusals.js';

export const MAX_TOKENS = 20;

export const link: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireUnerased(account);
  requireFree(account, by);
  if (account.linkVersion !== null) throw new AlreadyLinked('player');
  return [grant('IdentityLinked', account, by)];
};

export const unlink: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireUnerased(account);
  requireOwnDevice(account, by, 'unlink your account');
  requireFree(account, by);
  return account.linkVersion === null ? [] : [eventOf('IdentityUnlinked', account)];
};

/** How somebody signs in: with the identity that was linked, or the card that was issued, at this version. */
export interface Proof {
  readonly via: SignInWay;
  readonly version: number | undefined;
  readonly shared: boolean;
}

export function addToken(account: Account, proof: Proof): PlayerEvent[] {
  requireValid(account, proof);
  requireUnmerged(account);
  const { via, shared } = proof;
  const events: PlayerEvent[] = [{ type: 'TokenAdded', data: { playerId: account.id, via, shared } }];
  if (via === 'link') events.push(eventOf('LinkEnded', account));

  const firstToGo = account.sharedTokens[0] ?? account.addedTokens[0];
  if (firstToGo && tokensOf(account).length >= MAX_TOKENS) events.push(ended(account, firstToGo));
  return events;
}

function requireValid({ linkVersion, card }: Account, { via, version }: Proof): void {
  if (via === 'provider') {
    if (linkVersion !== version) throw new NotLinked();
  } else if (!card || card.version !== version) throw new CardNotKnown(via);
  else if (via === 'link' && !card.hasLink) throw new LinkUsed();
}

export function endToken(account: Account, by: Principal, tokenId: number): PlayerEvent[] {
  requireCurrentToken(account, by);
  if (by.kind === 'player' && by.tokenId !== tokenId)
    requireOwnDevice(account, by, 'sign another device out');
  const endable = by.kind === 'system' ? account.sharedTokens : tokensOf(account);
  if (!endable.includes(tokenId)) throw new TokenNotFound();
  return [ended(account, tokenId)];
}

function ended({ id }: Account, tokenId: number): PlayerEvent {
  return { type: 'TokenEnded', data: { playerId: id, tokenId } };
}
