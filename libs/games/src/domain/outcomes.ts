import type { Cell, Color } from '#rules';
import type { GameDrawn, GameWon, Summary } from './events.js';
import type { PlayingGame } from './game.js';

export function won(
  game: PlayingGame,
  winner: Color,
  reason: GameWon['data']['reason'],
  line: readonly Cell[] = [],
): GameWon {
  return { type: 'GameWon', data: { winner, reason, line, ...summary(game) } };
}

export function drawn(game: PlayingGame, reason: GameDrawn['data']['reason']): GameDrawn {
  return { type: 'GameDrawn', data: { reason, ...summary(game) } };
}

function summary({ players, first, board, rated, moves }: PlayingGame): Summary {
  return { players, first, ...board.shape, rated, moveCount: moves.length, opening: moves[0] ?? null };
}
