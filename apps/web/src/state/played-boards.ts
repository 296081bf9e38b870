import { useRead } from './use-read.js';

/** Those with a game that counts, the most played first. */
export function usePlayedBoards(): string[] {
  const { value } = useRead(['boards'], (client) => client.boards({ limit: 500 }));
  return value?.items.map(({ board }) => board) ?? [];
}
