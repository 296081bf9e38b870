import { Injectable } from '@nestjs/common';
import type { Head } from '#contract';
import { Database } from '#database';
import { hasHeadSql, HEAD_POSITION_SQL } from '#event-store';
import { type Tile, TILE_WIDTH, type TilePlace } from './merkle/tiles.js';

const HASH_BYTES = 32;

// A tile that a crash loses is made again.
const INSERT = `
  INSERT INTO tiles (level, index, root, hashes) SELECT $1, $2, $3, $4 WHERE ${hasHeadSql('$5', '$6')}
  ON CONFLICT DO NOTHING RETURNING set_config('synchronous_commit', 'off', true)`;

const EXTENT = `
  SELECT coalesce(max((index + 1) * ${TILE_WIDTH} ^ (level + 1)), 0) AS covered, ${HEAD_POSITION_SQL} AS head FROM tiles`;

/** The tree's full tiles, as far as they have been needed. Any of them can be deleted, and is then made again. */
@Injectable()
export class TileTable {
  constructor(private readonly database: Database) {}

  async find({ level, index }: TilePlace): Promise<Tile | undefined> {
    const [row] = await this.database.query<{ root: Buffer; hashes: Buffer }[]>(
      'SELECT root, hashes FROM tiles WHERE level = $1 AND index = $2',
      [level, index],
    );
    if (!row) return undefined;
    const hashes = Array.from({ length: TILE_WIDTH }, (_, place) =>
      row.hashes.subarray(place * HASH_BYTES, (place + 1) * HASH_BYTES),
    );
    return { level, index, root: row.root, hashes };
  }

  /** By index, of those that there are among `count` tiles from this one on. */
  async roots({ level, index }: TilePlace, count: number): Promise<Map<number, Buffer>> {
    const rows = await this.database.query<{ index: number; root: Buffer }[]>(
      'SELECT index, root FROM tiles WHERE level = $1 AND index >= $2 AND index < $3',
      [level, index, index + count],
    );
    return new Map(rows.map((row) => [row.index, row.root]));
  }

  /** Unless the log has lost the head under which its events were read. */
  async add({ level, index, root, hashes }: Tile, { position, hash }: Head): Promise<void> {
    await this.database.query(INSERT, [level, index, root, Buffer.concat(hashes), position, hash]);
  }

  /** The position at which the last tile ends, and that at which the log does. */
  async extent(): Promise<{ covered: number; head: number }> {
    const [extent] = await this.database.query<[{ covered: number; head: number }]>(EXTENT);
    return extent;
  }

  async clear(): Promise<void> {
    await this.database.query('TRUNCATE tiles');
  }
}
