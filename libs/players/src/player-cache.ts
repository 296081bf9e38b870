import { LRUCache } from 'lru-cache';
import type { TokenHolder } from '#http';
import type { PlayerRow } from './player.entity.js';

const SIZE = 50_000;

export interface CachedPlayer extends TokenHolder {
  readonly name: string | null;
}

/** What a move needs to know of its players, so that it costs no query. */
export class PlayerCache {
  private readonly byId = new LRUCache<string, CachedPlayer>({ max: SIZE });
  private readonly idsByTokenHash = new LRUCache<string, string>({ max: SIZE });
  private changes = 0;

  find(playerId: string): CachedPlayer | undefined {
    return this.byId.get(playerId);
  }

  holderOf(tokenHash: string): CachedPlayer | undefined {
    const player = this.byId.get(this.idsByTokenHash.get(tokenHash) ?? '');
    return player?.tokenHash === tokenHash ? player : undefined;
  }

  /** Keeps what `read` finds, unless a player was forgotten meanwhile: the rows may be from before that change. */
  async fill(read: () => Promise<PlayerRow[]>): Promise<CachedPlayer[]> {
    const changesBefore = this.changes;
    const players = (await read()).map(({ id, name, status, tokenHash }) => ({
      playerId: id,
      name,
      isSuspended: status === 'suspended',
      tokenHash: tokenHash?.toString('hex') ?? '',
    }));

    for (const player of this.changes === changesBefore ? players : []) {
      this.byId.set(player.playerId, player);
      this.idsByTokenHash.set(player.tokenHash, player.playerId);
    }
    return players;
  }

  forget(playerId: string): void {
    this.changes++;
    this.byId.delete(playerId);
  }
}
