import type { Principal } from '#principal';
import type { Account, PlayerEvent } from './account.js';
import { endCard, endLink, issueCard } from './cards.js';
import { changeReference, register, reinstate, rename, replaceToken, suspend } from './decisions.js';
import { addToken, endToken, link, unlink } from './devices.js';
import { type Accounts, erasePerson, merge, unmerge } from './merges.js';

/** What the command that must have caused this event gives, were it sent `by` them. */
export function decideAgain(
  id: string,
  account: Account | undefined,
  event: PlayerEvent,
  actor: Principal,
  accounts: Accounts,
): PlayerEvent[] {
  const isOwner = actor.kind === 'player' && actor.playerId === id;
  const by = isOwner && 'byToken' in event.data ? { ...actor, tokenId: event.data.byToken } : actor;
  if (
    event.type === 'TokenEnded' &&
    by.kind === 'system' &&
    account?.sharedTokens.includes(event.data.tokenId)
  )
    return endToken(account, by, event.data.tokenId);
  if (!isOwner && by.kind !== 'admin') return [];
  if (!account) return event.type === 'PlayerRegistered' ? register(id, { bot: event.data.bot }) : [];

  switch (event.type) {
    case 'PlayerRenamed':
      return rename(account, by);
    case 'ReferenceChanged':
      return isOwner ? [] : changeReference(account, by);
    case 'TokenReplaced':
      return replaceToken(account, by);
    case 'TokenAdded': {
      const version = event.data.via === 'provider' ? account.linkVersion : account.card?.version;
      return isOwner ? addToken(account, { ...event.data, version: version ?? undefined }) : [];
    }
    case 'CardIssued':
      return issueCard(account, by);
    case 'CardEnded':
      return isOwner ? [] : endCard(account, by);
    case 'LinkEnded':
      return isOwner ? [] : endLink(account, by);
    case 'TokenEnded':
      return endToken(account, by, event.data.tokenId);
    case 'IdentityLinked':
      return isOwner ? link(account, by) : [];
    case 'IdentityUnlinked':
      return unlink(account, by);
    case 'PlayerSuspended':
      return isOwner ? [] : suspend(account, by);
    case 'PlayerReinstated':
      return isOwner ? [] : reinstate(account, by);
    case 'PlayerErased':
      return erasePerson(account, by, accounts);
    case 'PlayerMerged':
      return isOwner ? [] : merge(account, accounts(event.data.into));
    case 'PlayerUnmerged':
      return isOwner ? [] : unmerge(account);
    case 'MergeReceived':
    case 'MergeUndone':
    case 'PlayerRegistered':
    default:
      return [];
  }
}
