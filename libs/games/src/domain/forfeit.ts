import { cancelGame } from './cancel-game.js';
import type { GameEvent, PlayerId } from './events.js';
import type { Game } from './game.js';
import { resign } from './resign.js';

/** Ends a game on behalf of a player who is suspended or erased. */
export function forfeit(game: Game, playerId: PlayerId): GameEvent[] {
  if (game.status === 'waiting') return cancelGame(game, { playerId });
  return game.status === 'playing' ? resign(game, { playerId }) : [];
}
