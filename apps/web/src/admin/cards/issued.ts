import { computed } from '@preact/signals';
import type { NewPlayer } from '#client';
import { MAX_NAMES } from '#contract';
import { stored } from '../../state/stored.js';
import { useRead } from '../../state/use-read.js';
import { admin } from '../admin.js';

export interface IssuedCard extends Omit<NewPlayer, 'token'> {
  /** Unless only the card is new. */
  readonly token?: string;
  /** It has been printed or downloaded. */
  readonly isSaved?: boolean;
}

/** The service cannot show a card again, so each stays here until it is cleared, or the tab is locked or closed. */
export const issued = stored<readonly IssuedCard[]>('sessionStorage', 'issued', []);

export const unsaved = computed(() => issued.value.filter(({ isSaved }) => !isSaved));

/** A player has one card, so each takes the place of their last. */
export function noteIssued(cards: readonly IssuedCard[]): void {
  dropIssued(cards.map(({ id }) => id));
  issued.value = [...cards, ...issued.value];
}

export function noteSaved(cards: readonly IssuedCard[]): void {
  const codes = new Map(cards.map(({ id, code }) => [id, code]));
  issued.value = issued.value.map((card) =>
    codes.has(card.id) && codes.get(card.id) === card.code ? { ...card, isSaved: true } : card,
  );
}

/** Returns what it dropped. */
export function dropIssued(playerIds: readonly string[]): IssuedCard[] {
  const [ids, before] = [new Set(playerIds), issued.value];
  issued.value = before.filter(({ id }) => !ids.has(id));
  return before.filter(({ id }) => ids.has(id));
}

/** Under their names of today, and without those who have been erased. */
export function useIssued(): IssuedCard[] {
  const ids = issued.value.slice(0, MAX_NAMES).map(({ id }) => id);
  const { value } = useRead(['admin', 'issued', ids], (client) => admin(client).checkNames(ids), {
    enabled: ids.length > 0,
  });
  const names = new Map(value?.items.map(({ player }) => [player?.id, player?.name]));

  return issued.value.flatMap((player) => {
    const name = names.get(player.id);
    return name === null ? [] : { ...player, name: name ?? player.name };
  });
}
