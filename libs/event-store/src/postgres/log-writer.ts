import { Injectable } from '@nestjs/common';
import { Aggregates } from '../aggregates.js';
import { Batcher } from '../batcher.js';
import type { Append, Appended, InlineRow } from '../core/event-log.js';
import type { StoredEvent } from '../core/events.js';
import { AppendHealth } from './append-health.js';
import { appendBatch, appendWithRows, type BatchResult, HEAD_LOST, TAKEN_BACK } from './append-sql.js';
import { EMPTY_HEAD, type Head } from './chain.js';
import { encodeAppend, type EncodedAppend, refusalFor } from './encode-append.js';
import { withoutRivals } from './rivals.js';
import { textRowsOf } from './texts.js';

/** Bounds how long one node holds the log's lock. */
const MAX_BATCH = 500;

export interface Commit {
  /** Refused ones too. */
  readonly appends: number;
  readonly events: readonly StoredEvent[];
}

/** Whoever follows the log for this node. */
interface Follower {
  head(): Head | undefined;
  /** The log has lost something that this node had seen. */
  startAgain(): Promise<void>;
}

/** Appends to the log. What comes while a statement is under way shares the next one, and so one commit. */
@Injectable()
export class LogWriter {
  /** The time that new events bear, in epoch milliseconds. The shared clock sets it, and the demo sets it back. */
  now = (): number => Date.now();
  /** Each append first requires that the log still has this one's head. */
  follower?: Follower;
  private readonly batcher = new Batcher((batch: EncodedAppend[]) => this.sendBatch(batch), MAX_BATCH);
  private readonly listeners: ((commit: Commit) => void)[] = [];

  constructor(
    private readonly aggregates: Aggregates,
    private readonly health: AppendHealth,
  ) {}

  async append(append: Append): Promise<Appended> {
    const encoded = encodeAppend(append, this.aggregates);
    const rows = [...(append.rows ?? []), ...textRowsOf(append)];
    if (append.notBefore) await append.notBefore;
    for (;;) {
      const appended = await (rows.length > 0 ? this.sendWithRows(encoded, rows) : this.batcher.add(encoded));
      if (appended !== 'send-again') return appended;
    }
  }

  /** Hears of this node's batches only. */
  onCommit(listener: (commit: Commit) => void): void {
    this.listeners.push(listener);
  }

  private async sendBatch(queued: EncodedAppend[]): Promise<(Appended | 'send-again')[]> {
    const { batch, answerAll } = withoutRivals(queued);
    const result = await this.orNoticeLoss(this.health.sendUrgently(appendBatch(batch, this.knownHead())));
    return result ? answerAll(await this.conclude(batch, result)) : queued.map(() => 'send-again');
  }

  /** Only an error takes rows back, and that would fail a whole batch. So such an append goes alone. */
  private async sendWithRows(append: EncodedAppend, rows: InlineRow[]): Promise<Appended | 'send-again'> {
    const sent = this.health.sendInTurn(appendWithRows(append, rows, this.knownHead()));
    const result = await this.orNoticeLoss(sent).catch((error: unknown) => {
      const { code, detail = '' } = error as { code?: string; detail?: string };
      if (code !== TAKEN_BACK) throw error;
      return JSON.parse(detail) as BatchResult;
    });
    if (!result) return 'send-again';

    const refused = result.failed.length === 0 && rows[result.refusedRow ?? -1];
    if (refused) return { kind: 'row-refused', row: refused.table };
    return (await this.conclude([append], result))[0] as Appended;
  }

  /** Tells the listeners what was stored, and gives the answer to each append. */
  private async conclude(
    batch: EncodedAppend[],
    { after, failed, hashes }: BatchResult,
  ): Promise<Appended[]> {
    const events: StoredEvent[] = [];
    const answers = batch.map((append, index): Appended => {
      const condition = append.conditions[failed.find(([owner]) => owner === index)?.[1] ?? -1];
      if (condition) return refusalFor(condition);

      for (const event of append.events) {
        const hash = hashes.slice(64 * events.length, 64 * (events.length + 1));
        events.push({ position: after + events.length + 1, ...event, hash });
      }
      return { kind: 'stored', position: after + events.length };
    });
    for (const listener of this.listeners) listener({ appends: batch.length, events });

    // What was stored must be acknowledged, even if the database has gone by now.
    if (answers.some(({ kind }) => kind === 'missing-event'))
      await this.follower?.startAgain().catch(() => undefined);
    return answers;
  }

  private knownHead(): Head {
    return this.follower?.head() ?? EMPTY_HEAD;
  }

  private async orNoticeLoss(sent: Promise<BatchResult>): Promise<BatchResult | undefined> {
    try {
      return await sent;
    } catch (error) {
      if ((error as { code?: string }).code !== HEAD_LOST) throw error;
      await this.follower?.startAgain();
      return undefined;
    }
  }
}
