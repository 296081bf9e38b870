import type { GameCancelled, GameEvent } from './events.js';
import { type Game, haveBothMoved } from './game.js';
import { type Caller, requirePlaying, requireSeat, requireVersion } from './preconditions.js';
import { GameStarted } from './refusals.js';
import { type Now, timed } from './time.js';

export function abortGame(game: Game, caller: Caller, now: Now): GameEvent[] {
  const color = requireSeat(game, caller);
  requireVersion(game, caller);
  requirePlaying(game, now);
  if (game.tournament) throw new GameStarted('abort-paired');
  if (haveBothMoved(game)) throw new GameStarted('abort');

  return [timed<GameCancelled>({ type: 'GameCancelled', data: { reason: 'aborted', color } }, game, now)];
}
