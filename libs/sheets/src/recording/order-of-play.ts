import { Temporal } from 'temporal-polyfill';
import type { SheetGame } from '../game-row.js';

/** Noon is the same day in nearly every zone. */
export function timeOfPlay(playedAt: string): string {
  return playedAt.includes('T') ? playedAt : `${playedAt}T12:00:00.000`;
}

/** A game with no date counts as played now, so it comes last. Fourfold's own ids rise with time. */
export function inOrderOfPlay<Entry extends { game: SheetGame }>(
  entries: readonly Entry[],
  zone?: string,
): Entry[] {
  return entries
    .map((entry) => ({ entry, at: instantOf(entry.game, zone), id: entry.game.id ?? '' }))
    .sort((a, b) => a.at - b.at || Number(a.id > b.id) - Number(a.id < b.id))
    .map(({ entry }) => entry);
}

export function instantOf({ playedAt }: SheetGame, zone: string | undefined): number {
  if (!playedAt) return Number.MAX_SAFE_INTEGER;
  const time = timeOfPlay(playedAt);
  if (/(Z|[+-]\d\d:\d\d)$/.test(time)) return Date.parse(time);
  return zone
    ? Temporal.PlainDateTime.from(time).toZonedDateTime(zone).epochMilliseconds
    : Date.parse(`${time}Z`);
}
