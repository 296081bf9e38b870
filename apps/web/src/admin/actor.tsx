import type { VNode } from 'preact';
import type { Provenance } from '#client';
import { FORMER_PLAYER } from '../ui/words.js';

export function isKey(actor: string | null): boolean {
  return actor?.startsWith('admin:') ?? false;
}

/** A key is called one, since it may have a player's name. */
export function Actor({ actor, actorName }: Pick<Provenance, 'actor' | 'actorName'>): VNode {
  if (!isKey(actor)) return <bdi>{actorName ?? (actor?.includes('-') ? FORMER_PLAYER : actor)}</bdi>;
  return (
    <>
      <bdi>{actorName ?? actor}</bdi> <span class="badge">key</span>
    </>
  );
}
