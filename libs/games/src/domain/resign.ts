import { opponentOf } from '#rules';
import type { GameEvent } from './events.js';
import type { Game } from './game.js';
import { won } from './outcomes.js';
import { type Actor, requirePlaying, requireSeat, requireVersion } from './preconditions.js';
import { type Now, timed } from './time.js';

export function resign(game: Game, actor: Actor, now: Now): GameEvent[] {
  const color = requireSeat(game, actor);
  requireVersion(game, actor);
  requirePlaying(game, now);

  return [timed(won(game, opponentOf(color), 'resignation'), game, now)];
}
