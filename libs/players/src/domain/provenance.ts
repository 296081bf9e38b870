import { principalOf } from '#principal';
import type { PlayerEvent } from './account.js';

/**
 * Whether an organiser issued this token, or anything through which it was got. If so, its holder may be that organiser.
 * The account's state cannot tell, since a fold does not see who acted.
 */
export function isFromOrganiser(
  history: readonly (PlayerEvent & { version: number; actor: string | null })[],
  tokenId: number,
): boolean {
  const theirs = new Set<number>();
  const latest = { mainToken: 0, card: 0, identity: 0 };

  for (const { type, data, version, actor } of history) {
    let source = latest.mainToken;
    if ('byToken' in data) source = data.byToken ?? source;
    if (type === 'TokenAdded') source = data.via === 'provider' ? latest.identity : latest.card;
    if (principalOf(String(actor)).kind === 'admin' || theirs.has(source)) theirs.add(version);

    if (type === 'PlayerRegistered' || type === 'TokenReplaced') latest.mainToken = version;
    if (type === 'CardIssued') latest.card = version;
    if (type === 'IdentityLinked') latest.identity = version;
  }
  return theirs.has(tokenId);
}
