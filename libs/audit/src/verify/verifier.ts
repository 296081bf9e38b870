import { Injectable } from '@nestjs/common';
import { type Finding, type Head, MAX_FINDINGS, type VerifyLine, type VerifyProgress } from '#contract';
import { Database, isDamage } from '#database';
import {
  digestOf,
  EventStore,
  giveWay,
  NotRebuiltYet,
  Projections,
  Reactors,
  type ScratchCopy,
  type StoredEvent,
  StoredEvents,
} from '#event-store';
import { PlayerArchive } from '#players';
import { TileTable, TreeCheck, type TreeHead } from '#proofs';
import { ChainCheck, findLoss } from './chain-check.js';
import { checkPlayers, checkProjection } from './read-model-check.js';
import { RulesCheck } from './rules-check.js';

type Lines = AsyncGenerator<Finding | VerifyProgress>;

@Injectable()
export class Verifier {
  constructor(
    private readonly store: EventStore,
    private readonly stored: StoredEvents,
    private readonly projections: Projections,
    private readonly reactors: Reactors,
    private readonly players: PlayerArchive,
    private readonly tiles: TileTable,
    private readonly database: Database,
  ) {}

  async *verify(noted?: Head, checkpoint?: TreeHead): AsyncGenerator<VerifyLine> {
    const head = await this.store.reader.head();
    let [findings, checked] = [0, 0];

    for await (const line of this.untilDamage(this.checkAll(head, noted, checkpoint))) {
      yield line;
      if (line.kind === 'progress' && line.step === 'log') checked = line.done;
      if (line.kind === 'finding' && ++findings === MAX_FINDINGS) break;
    }
    yield { kind: 'verdict', ok: findings === 0, checked, head };
  }

  /** The reply has begun, so an error could only cut it short. */
  private async *untilDamage(lines: Lines): Lines {
    try {
      yield* lines;
    } catch (error) {
      if (!isDamage(error)) throw error;
      yield { kind: 'finding', layer: 'storage', message: this.database.describeDamage(error) };
    }
  }

  private async *checkAll(head: Head, noted?: Head, checkpoint?: TreeHead): Lines {
    yield { kind: 'progress', step: 'log', done: 0, total: head.position };

    const tree = await TreeCheck.begin(this.tiles, checkpoint);
    const copies = this.projections.scratchCopies();
    try {
      for (const copy of copies) {
        await this.projections.untilFresh(copy.name).catch((error: unknown) => {
          // The comparison will say so.
          if (!(error instanceof NotRebuiltYet)) throw error;
        });
        await copy.begin();
      }
      // A fold of a damaged log is nothing to hold a read model against.
      if (!(yield* this.checkLog(head, noted, tree, copies))) return;

      const loss = findLoss([
        ...(await this.projections.checkpoints()),
        ...(await this.reactors.checkpoints()),
      ]);
      if (loss) {
        yield loss;
        return;
      }

      yield* tree.tileFindings;
      for (const copy of copies) yield* checkProjection(copy, this.projections);
      yield* await checkPlayers(this.players, MAX_FINDINGS);
    } finally {
      // One that cannot be discarded now expires by itself.
      await Promise.allSettled(copies.map((copy) => copy.discard()));
    }
  }

  /** Reads the log once, for the chain, the rules, the tree and the copies. Resolves with whether it is sound. */
  private async *checkLog(
    head: Head,
    noted: Head | undefined,
    tree: TreeCheck,
    copies: ScratchCopy[],
  ): AsyncGenerator<Finding | VerifyProgress, boolean> {
    const [chain, rules] = [new ChainCheck(noted), new RulesCheck(this.store)];
    let [isSound, done] = [true, 0];
    let folded = Promise.resolve();

    try {
      for await (const page of this.stored.pages(head.position)) {
        const [findings, digests] = [[] as (Finding | undefined)[], [] as string[]];
        for (const event of page) {
          const digest = digestOf(event);
          findings.push(chain.next(event, digest), await rules.next(event));
          digests.push(String(digest));
          await giveWay();
        }
        done += page.length;
        yield { kind: 'progress', step: 'log', done, total: head.position };

        for (const finding of findings.filter((found) => found !== undefined)) {
          isSound = false;
          yield finding;
        }
        if (!isSound) continue;
        // The database folds this page while the next is checked.
        await folded;
        folded = this.fold(page, digests, tree, copies);
        folded.catch(() => undefined);
      }
    } finally {
      await folded;
    }

    const last = [chain.end(), rules.end(), isSound ? tree.end() : undefined].filter(
      (found) => found !== undefined,
    );
    yield* last;
    return isSound && last.length === 0;
  }

  private async fold(
    page: StoredEvent[],
    digests: string[],
    tree: TreeCheck,
    copies: ScratchCopy[],
  ): Promise<void> {
    const events = page.map((event) => this.store.aggregates.upcastAtPosition(event));
    const upTo = page.at(-1)?.position ?? 0;
    await Promise.all([tree.take(digests), ...copies.map((copy) => copy.take(events, upTo))]);
  }
}
