import { LRUCache } from 'lru-cache';

export const CACHED_PLAYERS = 50_000;

/** What a move needs to know of its players, so that it costs no query. */
export class PlayerCache<Row extends { readonly id: string }> {
  private readonly byId = new LRUCache<string, Row>({ max: CACHED_PLAYERS });
  private changes = 0;

  find(playerId: string): Row | undefined {
    return this.byId.get(playerId);
  }

  /** Keeps what `read` finds, unless a player was forgotten meanwhile: the rows may be from before that change. */
  async fill(read: () => Promise<Row[]>): Promise<Row[]> {
    const changesBefore = this.changes;
    const rows = await read();
    if (this.changes === changesBefore) for (const row of rows) this.byId.set(row.id, row);
    return rows;
  }

  forget(playerId: string): void {
    this.changes++;
    this.byId.delete(playerId);
  }

  clear(): void {
    this.changes++;
    this.byId.clear();
  }
}
