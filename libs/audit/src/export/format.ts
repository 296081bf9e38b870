import { canonicalJson, sha256, type SideRow } from '#event-store';
import type { StoredPlayer } from '#players';

// docs/events.md describes the format. Every release must import every version that an earlier one wrote.

export const FORMAT = 'fourfold-export';
export const FORMAT_VERSION = 2;
/** Version 1 has no texts and no credentials. */
export const FORMAT_VERSIONS = [1, FORMAT_VERSION];

/** An event's hash shows which line was edited. This does the same for a player. */
export function playerDigest(player: StoredPlayer): string {
  const { id, status, name, nameKey, tokenHash, registeredAt, reference } = player;
  return sha256(
    canonicalJson({ id, status, name, nameKey, tokenHash, registeredAt, ...(reference && { reference }) }),
  );
}

export function rowDigest({ stream, version, text }: SideRow): string {
  return sha256(canonicalJson({ stream, version, text }));
}
