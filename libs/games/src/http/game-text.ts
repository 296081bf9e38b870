import type { Game, GameEvent, Page } from '#contract';
import { listText } from '#http';
import { drawBoard } from '#rules';

export function gameText({ id, board, message }: Game): string {
  return `Game ${id}\n${drawBoard(board)}\n${message}`;
}

export function gameListText(page: Page<Game>): string {
  return listText(page, ({ id, status, message }) => `${id}  ${status.padEnd(9)}  ${message}`);
}

export function eventListText(page: Page<GameEvent>): string {
  return listText(page, ({ version, at, message }) => `${String(version).padStart(3)}  ${at}  ${message}`);
}
