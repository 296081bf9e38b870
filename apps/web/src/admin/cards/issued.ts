import type { Registration } from '#client';
import { MAX_NAMES } from '#contract';
import { adminToken } from '../../state/accounts.js';
import { stored } from '../../state/stored.js';
import { useRead } from '../../state/use-read.js';
import { admin } from '../admin.js';

/** The service cannot show a token again, so each stays here until it is cleared, or the tab is locked or closed. */
export const issued = stored<readonly Registration[]>('sessionStorage', 'issued', []);

export function noteIssued(players: readonly Registration[]): void {
  // The tab may have been locked while they were on their way.
  if (!adminToken.value) return;
  issued.value = [...players.map(({ id, name, token }) => ({ id, name, token })), ...issued.value];
}

export function dropIssued(playerId: string): void {
  issued.value = issued.value.filter(({ id }) => id !== playerId);
}

/** Under their names of today, and without those who have been erased. */
export function useIssued(): Registration[] {
  const ids = issued.value.slice(0, MAX_NAMES).map(({ id }) => id);
  const { value } = useRead(['admin', 'issued', ids], (client) => admin(client).checkNames(ids), {
    enabled: ids.length > 0,
  });
  const names = new Map(value?.items.map(({ player }) => [player?.id, player?.name]));

  return issued.value.flatMap((player) => {
    const name = names.get(player.id);
    return name === null ? [] : { ...player, name: name ?? player.name };
  });
}
