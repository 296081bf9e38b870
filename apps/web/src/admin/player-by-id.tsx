import type { VNode } from 'preact';
import type { Account } from '#client';
import { type Read, useRead } from '../state/use-read.js';
import { PlayerLink } from '../ui/words.js';
import { admin } from './admin.js';

export function useAccount(id: string): Read<Account> {
  return useRead(['admin', 'player', id], (client) => admin(client).player(id));
}

/** The id stands until the name has come, and if it is no player's. */
export function PlayerById({ id }: { id: string }): VNode {
  const { value, isChanging } = useAccount(id);
  return value && !isChanging ? <PlayerLink player={value} /> : <code>{id}</code>;
}
