import { Inject, Injectable } from '@nestjs/common';
import { MAX_PROOF_EVENTS, type Proof, type ProvenEvent } from '#contract';
import { giveWay, hashedFields, readInTurn, readPages, type StoredEvent, StoredEvents } from '#event-store';
import { isInTree } from './check-proof.js';
import { CannotProve, LogTree } from './log-tree.js';
import { writeCheckpoint } from './merkle/checkpoint.js';
import type { Signer } from './merkle/signed-note.js';
import type { TiledTree } from './merkle/tiles.js';

export const SIGNER = Symbol('signer');

const PAGE = 100;

class NoSigningKey extends Error {
  readonly code = 'no-signing-key';
  override readonly message =
    'This server signs no checkpoints or proofs. Its operator can set FOURFOLD_SIGNING_KEY.';
}

class ProofTooLarge extends Error {
  readonly code = 'proof-too-large';
  override readonly message = `A proof has at most ${MAX_PROOF_EVENTS.toLocaleString('en')} events.`;
}

/** Signs the log, and proves streams to be in it. */
@Injectable()
export class Prover {
  constructor(
    private readonly tree: LogTree,
    private readonly stored: StoredEvents,
    @Inject(SIGNER) private readonly givenSigner: Signer | null,
  ) {}

  get verifierKey(): string {
    return this.signer.verifier.text;
  }

  async checkpoint(): Promise<string> {
    const { signer } = this;
    return this.tree.read(async (tree) =>
      writeCheckpoint({ size: tree.size, root: await tree.root() }, signer),
    );
  }

  /** Of every event of the stream that the checkpoint covers. */
  async prove(stream: string, gone: AbortSignal): Promise<Proof> {
    const { signer } = this;
    return this.tree.read(async (tree) => {
      const head = { size: tree.size, root: await tree.root() };
      const events: ProvenEvent[] = [];
      for (const event of await this.eventsOf(stream, tree)) {
        await giveWay();
        gone.throwIfAborted();
        const hashes = (await tree.inclusion(event.position - 1)).map((hash) => hash.toString('base64'));
        const proven = { position: event.position, event: hashedFields(event), hashes };
        if (!isInTree(proven, head))
          throw new CannotProve(
            `The event at position ${event.position} does not match the log's tree. An admin must verify the log.`,
          );
        events.push(proven);
      }
      return { checkpoint: writeCheckpoint(head, signer), events };
    });
  }

  private async eventsOf(stream: string, { size }: TiledTree): Promise<StoredEvent[]> {
    const read = (first: number, length: number): Promise<StoredEvent[]> =>
      this.stored.search({
        streams: [stream],
        versions: Array.from({ length }, (_, index) => first + index),
      });
    if ((await readInTurn(() => read(MAX_PROOF_EVENTS + 1, 1))).length > 0) throw new ProofTooLarge();

    const events: StoredEvent[] = [];
    for await (const page of readPages(PAGE, () => read(events.length + 1, PAGE))) events.push(...page);
    return events.filter(({ position }) => position <= size);
  }

  private get signer(): Signer {
    if (!this.givenSigner) throw new NoSigningKey();
    return this.givenSigner;
  }
}
