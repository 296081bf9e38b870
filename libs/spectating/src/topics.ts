import type { GameUpdate } from '#contract';
import { eventView, type GameEvent, gameView, isUnfinished, type Names, playersOf } from '#games';
import type { Step } from './game-state-cache.js';

// A topic is what a stream follows: the id of a game, the id of a player, or the lobby.

export const LOBBY = 'lobby';

const ENDINGS: readonly GameEvent['type'][] = ['GameWon', 'GameDrawn', 'GameCancelled'];

export const LOBBY_TYPES: readonly GameEvent['type'][] = [
  'GameCreated',
  'PlayerJoined',
  ...ENDINGS,
  'GameVoided',
  'GameUnvoided',
];

export function topicsOf({ event: { type }, game }: Step): string[] {
  // Nobody is to move in a record, so those who follow players or the lobby hear only of its result.
  if (game.recorded && isUnfinished(game)) return [game.id];

  const players = isUnfinished(game) || ENDINGS.includes(type) ? playersOf(game) : [];
  const lobby = LOBBY_TYPES.includes(type) && !game.unlisted ? LOBBY : null;
  return [...new Set([game.id, lobby, ...players])].filter((topic) => topic !== null);
}

/** A game's own stream counts in versions, and the others in positions of the log. */
export function idIn(topic: string, { event, game }: Step): number {
  return topic === game.id ? event.version : Number(event.position);
}

export function updateJson({ event, game }: Step, names: Names): string {
  return JSON.stringify({
    event: eventView(event, game, names),
    game: gameView(game, names),
  } satisfies GameUpdate);
}
