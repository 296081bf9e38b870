import type { Winner } from '#contract';
import type { GameCancelled, GameEvent } from './events.js';
import { type Game, isUnfinished } from './game.js';
import { drawn, won } from './outcomes.js';
import { type Caller, requireVersion } from './preconditions.js';
import { GameNotStarted, GameOver } from './refusals.js';
import { type Now, timed } from './time.js';

// An admin may end a game whose time has run out, since that is how one looks when it is stuck.

export function adjudicate(game: Game, caller: Caller, winner: Winner, now: Now): GameEvent[] {
  requireVersion(game, caller);
  if (!isUnfinished(game)) throw new GameOver(game.status);
  if (game.status === 'waiting') throw new GameNotStarted();

  return [
    timed(winner === 'draw' ? drawn(game, 'adjudication') : won(game, winner, 'adjudication'), game, now),
  ];
}

export function annul(game: Game, caller: Caller, now: Now): GameEvent[] {
  requireVersion(game, caller);
  if (!isUnfinished(game)) throw new GameOver(game.status);

  const annulled: GameCancelled = { type: 'GameCancelled', data: { reason: 'annulled' } };
  return [game.status === 'playing' ? timed(annulled, game, now) : annulled];
}

export function isEndedByAdmin({ data }: GameEvent): boolean {
  return 'reason' in data && (data.reason === 'adjudication' || data.reason === 'annulled');
}
