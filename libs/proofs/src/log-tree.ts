import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Head } from '#contract';
import {
  digestOf,
  EMPTY_HEAD,
  giveWay,
  link,
  LogReader,
  Projections,
  readInTurn,
  shared,
  StoredEvents,
} from '#event-store';
import { Unavailable } from '#http';
import { leafHash, rootOf } from './merkle/merkle.js';
import { type Tile, TILE_WIDTH, TiledTree, type TilePlace } from './merkle/tiles.js';
import { TileTable } from './tile-table.js';

/** Less than the time after which the typed client gives a request up. */
const PATIENCE_MS = 8000;

export class CannotProve extends Error {
  readonly code = 'unavailable';
}

/** The Merkle tree of the log. Nothing follows the log for it: a tile is made from the events when it is first needed. */
@Injectable()
export class LogTree implements OnModuleDestroy {
  /** The root needs every full tile, so this makes those that are missing, once for all who ask. */
  private readonly update = shared(async () => {
    // A stored tile may hold the lost events.
    if ((await this.projections.checkpoints()).some(({ isLost }) => isLost))
      throw new CannotProve('The log has lost events, so nothing is signed. An admin must verify it.');
    const head = await this.log.head();
    const tree = this.at(head.position, head);
    await tree.root();
    return { tree, head };
  });
  private reached = 0;
  private isStopping = false;

  constructor(
    private readonly log: LogReader,
    private readonly stored: StoredEvents,
    private readonly tiles: TileTable,
    private readonly projections: Projections,
  ) {}

  /** Runs `work` on the tree of all that is committed. Its result stands only if the log has lost none of that meanwhile. */
  async read<Result>(work: (tree: TiledTree, head: Head) => Promise<Result>): Promise<Result> {
    const updated = await Promise.race([this.update(), sleep(PATIENCE_MS, undefined, { ref: false })]);
    if (!updated)
      throw new Unavailable(`The log's tree is being made, and has reached event ${this.reached}.`);

    const result = await work(updated.tree, updated.head);
    if ((await this.log.headSince(updated.head)).isLost)
      throw new Unavailable('The database has gone back to an earlier state.');
    return result;
  }

  /** For a size up to the head's. */
  at(size: number, head: Head): TiledTree {
    return new TiledTree(size, async ({ width, ...place }) =>
      width === TILE_WIDTH ? (await this.fullTile(place, head)).hashes : this.derive(place, width, head),
    );
  }

  onModuleDestroy(): void {
    this.isStopping = true;
  }

  private async fullTile(place: TilePlace, head: Head): Promise<Tile> {
    return (await readInTurn(() => this.tiles.find(place))) ?? this.make(place, head);
  }

  private async make(place: TilePlace, head: Head): Promise<Tile> {
    const hashes = await this.derive(place, TILE_WIDTH, head);
    const tile = { ...place, hashes, root: rootOf(hashes) };
    await readInTurn(() => this.tiles.add(tile, head));
    return tile;
  }

  private async derive({ level, index }: TilePlace, width: number, head: Head): Promise<Buffer[]> {
    const first = index * TILE_WIDTH;
    if (level === 0) return this.leaves(first, first + width);

    const known = await readInTurn(() => this.tiles.roots({ level: level - 1, index: first }, width));
    const rootAt = async (below: number): Promise<Buffer> =>
      known.get(below) ?? (await this.make({ level: level - 1, index: below }, head)).root;
    // One tile's events are hashed while the next one's are read.
    return Readable.from(Array.from({ length: width }, (_, place) => first + place))
      .map(rootAt, { concurrency: level === 1 ? 3 : 1 })
      .toArray() as Promise<Buffer[]>;
  }

  /** Each event is held against the hash chain, so that damage is never signed. */
  private async leaves(after: number, upTo: number): Promise<Buffer[]> {
    if (this.isStopping) throw new Unavailable('This node is stopping.');
    const events = await readInTurn(() => this.stored.page(Math.max(after - 1, 0), upTo));
    let { hash } = (after > 0 && events.shift()) || EMPTY_HEAD;

    const leaves: Buffer[] = [];
    for (let position = after + 1; position <= upTo; position++) {
      await giveWay();
      const event = events[position - after - 1];
      const digest = event?.position === position && digestOf(event);
      if (!digest || (hash = link(hash, digest)) !== event.hash)
        throw new CannotProve(
          `The log is damaged at position ${position}, so nothing is signed. An admin must verify it.`,
        );
      leaves.push(leafHash(Buffer.from(digest, 'hex')));
    }
    this.reached = upTo;
    return leaves;
  }
}
