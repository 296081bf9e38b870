import { opponentOf } from '#rules';
import type { GameEvent } from './events.js';
import { colorToMove, type Game } from './game.js';

/**
 * What today's rules decided, as edition 1 has it: an early ending is rated like any other, and every flag loses. A
 * stored result stands, so verify needs these for ever.
 */
export function byEarlierRules(game: Game, decided: GameEvent): GameEvent {
  const { rated } = game;
  if (decided.type === 'GameWon') return { ...decided, data: { ...decided.data, rated } };
  if (decided.type !== 'GameDrawn') return decided;
  if (decided.data.reason !== 'timeout') return { ...decided, data: { ...decided.data, rated } };

  const winner = opponentOf(colorToMove(game));
  return { type: 'GameWon', data: { ...decided.data, reason: 'timeout', winner, line: [] } };
}
