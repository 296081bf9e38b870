import { type Finding, TREE } from '#contract';
import { leafHash, type TreeHead } from './merkle/merkle.js';
import { Frontier, type Tile, TiledTree } from './merkle/tiles.js';
import type { TileTable } from './tile-table.js';

/** For verify: makes the tree afresh from the log, and holds it against the stored tiles and a checkpoint that was kept. */
export class TreeCheck {
  /** They say something only if the log is sound. */
  readonly tileFindings: Finding[] = [];
  private readonly frontier = new Frontier();
  private size = 0;
  private rootAtCheckpoint?: Buffer;

  private constructor(
    private readonly tiles: TileTable,
    private readonly kept: TreeHead | undefined,
    /** Later events are in no tile and no checkpoint. */
    private readonly upTo: number,
  ) {}

  static async begin(tiles: TileTable, kept?: TreeHead): Promise<TreeCheck> {
    const { covered, head } = await tiles.extent();
    const check = new TreeCheck(tiles, kept, Math.max(covered, kept?.size ?? 0));
    if (covered > head)
      check.tileFindings.push(tileFinding('The tree has a tile beyond the end of the log.'));
    if (kept?.size === 0) await check.noteRoot();
    return check;
  }

  /** The digests of the log's next events, whose chain is sound. */
  async take(digests: readonly string[]): Promise<void> {
    for (const digest of digests.slice(0, this.upTo - this.size)) {
      for (const tile of this.frontier.add(leafHash(Buffer.from(digest, 'hex')))) await this.compare(tile);
      if (++this.size === this.kept?.size) await this.noteRoot();
    }
  }

  /** Once it has taken the whole log. */
  end(): Finding | undefined {
    const { kept, size, rootAtCheckpoint } = this;
    if (!kept || rootAtCheckpoint?.equals(kept.root)) return undefined;

    const message = rootAtCheckpoint
      ? `The first ${kept.size} events do not have the root of the checkpoint: one of them has changed, or it is of another log.`
      : `The log ends at position ${size}, and the checkpoint has ${kept.size} events.`;
    return { kind: 'finding', layer: 'chain', position: Math.min(kept.size, size + 1), message };
  }

  private async noteRoot(): Promise<void> {
    const tree = new TiledTree(this.size, ({ level }) => Promise.resolve(this.frontier.partial(level)));
    this.rootAtCheckpoint = await tree.root();
  }

  private async compare(fresh: Tile): Promise<void> {
    const stored = await this.tiles.find(fresh);
    const bytesOf = ({ root, hashes }: Tile): Buffer => Buffer.concat([root, ...hashes]);
    if (stored && !bytesOf(stored).equals(bytesOf(fresh)))
      this.tileFindings.push(
        tileFinding(`Tile ${fresh.index} of level ${fresh.level} of the tree does not come from the log.`),
      );
  }
}

function tileFinding(message: string): Finding {
  return { kind: 'finding', layer: 'read-models', projection: TREE, table: 'tiles', message };
}
