import type { DiscDropped, GameEvent } from './events.js';
import { colorToMove, type Game } from './game.js';
import { drawn, won } from './outcomes.js';
import { type Caller, requirePlaying, requireSeat, requireVersion } from './preconditions.js';
import { NotYourTurn } from './refusals.js';
import { type Now, timed } from './time.js';

export function dropDisc(game: Game, caller: Caller, column: number, now: Now): GameEvent[] {
  const color = requireSeat(game, caller);
  requireVersion(game, caller);
  requirePlaying(game, now);
  if (color !== colorToMove(game)) throw new NotYourTurn(colorToMove(game));

  const { board, row, line } = game.board.drop(column, color);
  const dropped = timed<DiscDropped>({ type: 'DiscDropped', data: { color, column, row } }, game, now);
  if (!line && !board.isFull) return [dropped];

  const final = { ...game, moves: game.moves.concat(column) };
  return [dropped, line ? won(final, color, 'line', line) : drawn(final, 'board-full')];
}
