import { consistencyPath, halves, inclusionPath, nodeHash, type Range, rootOf } from './merkle.js';

// A tile of level 0 has the hashes of 256 leaves, and one of each level above has the roots of 256 tiles of the level
// below. Any other hash of the tree is quickly made from one tile. A full tile never changes.

export const TILE_WIDTH = 256;

export interface TilePlace {
  readonly level: number;
  readonly index: number;
}

export interface Tile extends TilePlace {
  readonly hashes: readonly Buffer[];
  readonly root: Buffer;
}

/** Resolves with the tile's first `width` hashes, or more. */
type ReadTile = (tile: TilePlace & { readonly width: number }) => Promise<readonly Buffer[]>;

/** The tree of the first `size` leaves. It reads each tile that it needs once. */
export class TiledTree {
  private readonly tiles = new Map<string, readonly Buffer[]>();
  private readonly subtrees = new Map<string, Buffer>();

  constructor(
    readonly size: number,
    private readonly read: ReadTile,
    private readonly tileWidth = TILE_WIDTH,
  ) {}

  async root(): Promise<Buffer> {
    return this.size === 0 ? rootOf([]) : this.hashOf([0, this.size]);
  }

  inclusion(index: number): Promise<Buffer[]> {
    return this.hashesOf(inclusionPath(index, this.size));
  }

  consistencyFrom(size: number): Promise<Buffer[]> {
    return this.hashesOf(consistencyPath(size, this.size));
  }

  private async hashesOf(path: readonly Range[]): Promise<Buffer[]> {
    const hashes: Buffer[] = [];
    for (const range of path) hashes.push(await this.hashOf(range));
    return hashes;
  }

  private async hashOf(range: Range): Promise<Buffer> {
    const hash = this.subtrees.get(range.join()) ?? (await this.derive(range));
    this.subtrees.set(range.join(), hash);
    return hash;
  }

  private async derive([from, to]: Range): Promise<Buffer> {
    const { tileWidth } = this;
    let level = 0;
    while (tileWidth ** (level + 1) <= to - from) level++;
    const leavesPerHash = tileWidth ** level;

    if (to % leavesPerHash !== 0) {
      const [left, right] = halves([from, to]);
      return nodeHash(await this.hashOf(left), await this.hashOf(right));
    }
    const [first, count] = [from / leavesPerHash, (to - from) / leavesPerHash];
    const hashes = await this.tile(level, Math.floor(first / tileWidth));
    return rootOf(hashes, [first % tileWidth, (first % tileWidth) + count]);
  }

  private async tile(level: number, index: number): Promise<readonly Buffer[]> {
    const { size, tileWidth } = this;
    const width = Math.min(tileWidth, Math.floor(size / tileWidth ** level) - index * tileWidth);
    const hashes = this.tiles.get(`${level} ${index}`) ?? (await this.read({ level, index, width }));
    this.tiles.set(`${level} ${index}`, hashes);
    return hashes;
  }
}

/** Takes leaves in order, and keeps only the tiles that are not yet full: one for each level. */
export class Frontier {
  private readonly levels: { index: number; hashes: Buffer[] }[] = [];

  constructor(private readonly tileWidth = TILE_WIDTH) {}

  /** Gives the tiles that this fills. */
  add(hash: Buffer, level = 0): Tile[] {
    const { index, hashes } = (this.levels[level] ??= { index: 0, hashes: [] });
    if (hashes.push(hash) < this.tileWidth) return [];

    this.levels[level] = { index: index + 1, hashes: [] };
    const root = rootOf(hashes);
    return [{ level, index, hashes, root }, ...this.add(root, level + 1)];
  }

  /** These are all that the root needs. */
  partial(level: number): readonly Buffer[] {
    return this.levels[level]?.hashes as Buffer[];
  }
}
