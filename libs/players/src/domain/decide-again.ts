import type { Principal } from '#principal';
import type { Account, PlayerEvent } from './account.js';
import { erase, register, reinstate, rename, replaceToken, suspend } from './decisions.js';
import { addToken, endToken, link, unlink } from './devices.js';

/** What the command that must have caused this event gives, were it sent `by` them. */
export function decideAgain(
  id: string,
  account: Account | undefined,
  event: PlayerEvent,
  by: Principal,
): PlayerEvent[] {
  const isOwner = by.kind === 'player' && by.playerId === id;
  if (!isOwner && by.kind !== 'admin') return [];
  if (!account) return event.type === 'PlayerRegistered' ? register(id) : [];

  switch (event.type) {
    case 'PlayerRenamed':
      return rename(account, by);
    case 'TokenReplaced':
      return replaceToken(account, by);
    case 'TokenAdded':
      return isOwner ? addToken(account, account.linkVersion) : [];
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
      return erase(account, by);
    case 'PlayerRegistered':
    default:
      return [];
  }
}
