import type { PlayerKind } from '#client';
import { useRead } from './use-read.js';

/** Those with a game that counts, the most played first. */
export function usePlayedBoards(players?: PlayerKind): string[] {
  const { value } = useRead(['boards', players], (client) => client.boards({ players, limit: 500 }));
  return value?.items.map(({ board }) => board) ?? [];
}
