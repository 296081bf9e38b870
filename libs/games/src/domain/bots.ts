import type { GameCreated, PlayerId } from './events.js';
import type { Game } from './game.js';

/** Keeps those of `bots` who have a seat. Bots and people are ranked apart, so one against the other is unrated. */
export function seatBots({ bots: known, ...data }: GameCreated['data']): GameCreated['data'] {
  const bots =
    known && [data.playerId, data.invited].filter((id): id is PlayerId => known.includes(id ?? ''));
  if (!bots?.length) return data;
  return { ...data, bots, rated: data.rated && (data.invited === null || bots.length === 2) };
}

/** What a newcomer changes by taking a seat. An invitation has settled that already. */
export function onJoining({ invited, bots, rated }: Game, isBot: boolean): { bot?: true; rated?: false } {
  if (invited !== null) return {};
  const isMixed = isBot !== (bots !== undefined);
  return { ...(isBot && { bot: true }), ...(isMixed && rated && { rated: false }) };
}

export function isBot({ bots }: Game, playerId: PlayerId | null): boolean {
  return bots?.some((id) => id === playerId) ?? false;
}
