import { opponentOf } from '#rules';
import type { GameEvent } from './events.js';
import { colorToMove, type Game, isResultOnly } from './game.js';

// What today's rules decided, as an earlier edition has it. A stored result stands, so verify needs these for ever.

/** A result that was recorded with no moves is unrated. */
export function byEdition2(game: Game, decided: GameEvent): GameEvent {
  const isResult = decided.type === 'GameWon' || decided.type === 'GameDrawn';
  return isResult && isResultOnly(game)
    ? ({ ...decided, data: { ...decided.data, rated: false } } as GameEvent)
    : decided;
}

/** An early ending is rated like any other, and every flag loses. */
export function byEdition1(game: Game, decided: GameEvent): GameEvent {
  const { rated } = game;
  if (decided.type === 'GameWon') return { ...decided, data: { ...decided.data, rated } };
  if (decided.type !== 'GameDrawn') return decided;
  if (decided.data.reason !== 'timeout') return { ...decided, data: { ...decided.data, rated } };

  const winner = opponentOf(colorToMove(game));
  return { type: 'GameWon', data: { ...decided.data, reason: 'timeout', winner, line: [] } };
}
