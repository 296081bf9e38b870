import type { PlayerId, Terms } from './events.js';

/** A lobby's stream has only these. The game of the last is the one that may still be waiting. */
export interface QuickMatchOpened {
  readonly type: 'QuickMatchOpened';
  readonly data: { readonly gameId: string };
}

export function opened(gameId: string): QuickMatchOpened[] {
  return [{ type: 'QuickMatchOpened', data: { gameId } }];
}

/** Players who ask for the same terms meet in the same lobby, unless one is a bot and the other is not. */
export function lobbyIdOf({
  columns,
  rows,
  connect,
  rated,
  clock,
  bots,
}: Terms & { bots?: readonly PlayerId[] }): string {
  const most = clock?.maxSeconds ? `-${clock.maxSeconds}` : '';
  const time = clock ? `-${clock.initialSeconds}-${clock.incrementSeconds}${most}` : '';
  return `${columns}x${rows}x${connect}-${rated ? 'rated' : 'unrated'}${time}${bots?.length ? '-bots' : ''}`;
}
