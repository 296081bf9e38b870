import type { Game, GameRatings, SeatRating } from '#client';
import { useRead } from '../state/use-read.js';

/** Nothing until they are known, nor between a bot and a person, whose ratings are on different scales. */
export function useRatings({ id, status, voided, players: { red, green } }: Game): GameRatings | undefined {
  const { value, isChanging, eventsBehind } = useRead(
    ['game-ratings', id, status, voided, red?.name, green?.name],
    async (client) => ({ id, status, ratings: await client.gameRatings(id) }),
    { followsKey: true },
  );
  const isMixed = red && green && red.bot !== green.bot;
  // Those of the live game stay until those of its end have come.
  const isOutdated = value?.id !== id || (isChanging && value.status === 'finished');
  return isMixed || isOutdated || eventsBehind ? undefined : value.ratings;
}

export function ratingText({ rating, provisional }: SeatRating): string {
  return `${Math.round(rating)}${provisional ? '?' : ''}`;
}

/** Of the rounded figures, so that it adds up with what was shown before. */
export function changeText({ rating, before }: SeatRating): string | undefined {
  if (before === null) return undefined;
  const change = Math.round(rating) - Math.round(before);
  return `${change > 0 ? '+' : change < 0 ? '−' : '±'}${Math.abs(change)}`;
}
