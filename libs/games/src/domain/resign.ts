import { opponentOf } from '#rules';
import type { GameEvent } from './events.js';
import type { Game } from './game.js';
import { won } from './outcomes.js';
import { type Actor, requirePlaying, requireSeat, requireVersion } from './preconditions.js';

export function resign(game: Game, actor: Actor): GameEvent[] {
  const color = requireSeat(game, actor);
  requireVersion(game, actor);
  requirePlaying(game);

  return [won(game, opponentOf(color), 'resignation')];
}
