import { canonicalJson, sha256 } from '#event-store';
import type { StoredPlayer } from '#players';

// docs/events.md describes the format. Every release must import every version that an earlier one wrote.

export const FORMAT = 'fourfold-export';
export const FORMAT_VERSION = 1;

/** An event's hash shows which line was edited. This does the same for a player. */
export function playerDigest({ id, status, name, nameKey, tokenHash, registeredAt }: StoredPlayer): string {
  return sha256(canonicalJson({ id, status, name, nameKey, tokenHash, registeredAt }));
}
