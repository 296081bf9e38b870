import { canonicalJson, sha256, type SideRow } from '#event-store';
import type { StoredPlayer } from '#players';

// docs/events.md describes the format. Every release must import every version that an earlier one wrote.

export const FORMAT = 'fourfold-export';
/** Version 2 adds texts and credentials. A store with none is written as version 1, for the programs that read only that. */
export const FORMAT_VERSIONS = [1, 2];

/** An event's hash shows which line was edited. This does the same for a player. */
export function playerDigest({ id, status, name, nameKey, tokenHash, registeredAt }: StoredPlayer): string {
  return sha256(canonicalJson({ id, status, name, nameKey, tokenHash, registeredAt }));
}

export function rowDigest({ stream, version, text }: SideRow): string {
  return sha256(canonicalJson({ stream, version, text }));
}
