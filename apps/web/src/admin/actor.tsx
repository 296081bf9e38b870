import type { VNode } from 'preact';
import type { Provenance } from '#client';
import { FORMER_PLAYER, Name } from '../ui/words.js';

export function isKey(actor: string | null): boolean {
  return actor?.startsWith('admin:') ?? false;
}

/** A key is called one, since it may have a player's name. */
export function Actor({
  actor,
  actorName,
  actorIsBot: bot,
}: Pick<Provenance, 'actor' | 'actorName' | 'actorIsBot'>): VNode {
  if (!isKey(actor))
    return (
      <Name player={{ name: actorName ?? (actor?.includes('-') ? FORMER_PLAYER : (actor ?? '')), bot }} />
    );
  return (
    <>
      <bdi>{actorName ?? actor}</bdi> <span class="badge">key</span>
    </>
  );
}
