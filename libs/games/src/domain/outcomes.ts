import { type Cell, type Color, RULES_EDITION } from '#rules';
import type { GameDrawn, GameWon, Summary } from './events.js';
import { haveBothMoved, isResultOnly, type PlayingGame } from './game.js';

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

function summary(game: PlayingGame): Summary {
  const { players, first, board, moves } = game;
  const rated = game.rated && (haveBothMoved(game) || isResultOnly(game));
  return {
    players,
    ...(game.bots && { bots: game.bots }),
    first,
    ...board.shape,
    rated,
    moveCount: moves.length,
    opening: game.opening ? null : (moves[0] ?? null),
    rulesEdition: RULES_EDITION,
    ...(game.recorded && { playedAt: game.createdAt }),
    ...(game.corrects && { corrects: game.corrects }),
    ...(game.tournament && { tournamentId: game.tournament.id }),
  };
}
