import type { Game, GameEvent, Page } from '#contract';
import { pageText } from '#http';
import { drawBoard } from '#rules';

export function gameText({ id, board, message }: Game): string {
  return `Game ${id}\n${drawBoard(board)}\n${message}`;
}

export function gameListText(page: Page<Game>): string {
  const line = ({ id, status, message }: Game): string => `${id}  ${status.padEnd(9)}  ${message}`;
  return pageText(page, (games) => games.map(line).join('\n'));
}

export function eventListText(page: Page<GameEvent>): string {
  const line = ({ version, at, message }: GameEvent): string =>
    `${String(version).padStart(3)}  ${at}  ${message}`;
  return pageText(page, (events) => events.map(line).join('\n'));
}
