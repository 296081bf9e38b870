import { type AuditEntry, clockText, type Game, type GameEvent, type Page } from '#contract';
import { pageText } from '#http';
import { drawBoard } from '#rules';

export function gameText(game: Game): string {
  const { id, status, recorded, moves, board, clock, message, corrects, correctedBy } = game;
  const links = [corrects && `Corrects ${corrects}`, correctedBy && `Corrected by ${correctedBy}`].filter(
    Boolean,
  );
  const drawing = status === 'finished' && recorded && moves.length === 0 ? [] : [drawBoard(board)];
  return [`Game ${id}`, ...drawing, ...(clock ? [clockText(clock)] : []), message, ...links].join('\n');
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

export function auditText(page: Page<AuditEntry>): string {
  const entry = ({
    version,
    at,
    thinkingMs,
    actor,
    actorName,
    requestId,
    type,
    message,
    note,
    board,
  }: AuditEntry): string =>
    [
      `${version}. ${at}, after ${((thinkingMs ?? 0) / 1000).toFixed(3)} s, by ${String(actor)}${actor?.startsWith('admin:') ? ` (${String(actorName)})` : ''}, request ${String(requestId)}`,
      message,
      // Marked, so that no line of it can pass for an entry.
      ...(note ? [note.replace(/^/gm, 'Note: ')] : []),
      ...(board && type === 'DiscDropped' ? [drawBoard(board)] : []),
    ].join('\n');
  return pageText(page, (entries) => entries.map(entry).join('\n\n'));
}
