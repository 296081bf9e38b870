import { randomInt } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { DamagedData, type Database } from '#database';
import type { Logged } from '../../core/events.js';
import { type LogReader, matches } from '../../postgres/log-reader.js';
import { type Generation, Generations, liveOf } from './generations.js';
import { type ComparedPage, comparePage } from './compare-page.js';
import type { Projection } from './projection.js';

const BATCH = 2000;

// Sooner than the hour after which another node may delete the rows.
const MOVE = `
  UPDATE checkpoints SET reached = $3, touched_at = now()
   WHERE projection = $1 AND generation = $2 AND touched_at > now() - interval '50 minutes'`;

/** Its message says what is wrong with the live generation as a whole. */
export class CannotCompare extends Error {}

/** A fresh fold of a projection, in a generation that no reader sees, to hold against the live one. */
export class ScratchCopy {
  private readonly generations: Generations;
  /** Below zero, where no rebuild will ever count to. */
  private readonly generation = -randomInt(1, 2 ** 31);
  private position = 0;
  private livePositionAtStart = 0;
  private readonly withBlankPage = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly log: LogReader,
    private readonly projection: Projection,
  ) {
    this.generations = new Generations(database, projection);
  }

  get name(): string {
    return this.projection.name;
  }

  async begin(): Promise<void> {
    this.livePositionAtStart = liveOf(await this.generations.all()).position;
    // Before this copy's rows can fill such a page.
    for (const table of Object.keys(this.projection.tables))
      if (await this.database.hasBlankPage(table)) this.withBlankPage.add(table);
    await this.database.query(
      `INSERT INTO checkpoints (projection, generation, code_version, state) VALUES ($1, $2, $3, 'scratch')`,
      [this.name, this.generation, this.projection.version],
    );
  }

  /** Takes the log's next events, so that one reading serves every copy. It never overtakes the live generation. */
  async take(events: readonly Logged[], upTo: number): Promise<void> {
    if (upTo > this.livePositionAtStart || upTo <= this.position) return;
    const wanted = events.filter(
      (event) => event.position > this.position && matches(this.projection.reads, event),
    );
    await this.database.transaction((transaction) => this.apply(wanted, upTo, transaction));
  }

  /** Play goes on meanwhile, so each page first catches up with the live rows as its snapshot has them. */
  async *compare(): AsyncGenerator<ComparedPage & { table: string }> {
    for (const [table, keyColumns] of Object.entries(this.projection.tables)) {
      for (let after: ComparedPage['next'], isDone = false; !isDone;) {
        const page = await this.database.transaction(async (transaction) => {
          const live = await this.catchUp(transaction);
          return (
            live &&
            comparePage(
              { table, keyColumns, generations: [live.generation, this.generation], after },
              transaction,
            )
          );
        }, 'REPEATABLE READ');
        if (!page) continue;
        if (this.withBlankPage.has(table) && page.differences.some(({ live }) => !live))
          throw new DamagedData(`the ${table} table has lost rows to a page of zeros`);

        yield { table, ...page };
        [after, isDone] = [page.next, !page.next];
      }
    }
  }

  /** The projection's `Purger` deletes the rows. */
  async discard(): Promise<void> {
    await this.database.query(
      `UPDATE checkpoints SET state = 'retired' WHERE projection = $1 AND generation = $2`,
      [this.name, this.generation],
    );
  }

  /** One batch. Resolves with the live checkpoint if that reached it. */
  private async catchUp(transaction: EntityManager): Promise<Generation | undefined> {
    const live = liveOf(await this.generations.all(transaction));
    if (live.codeVersion !== this.projection.version) {
      throw new CannotCompare('was built by another release. Verify again when the upgrade is done');
    }

    // Only a log that has been cut, and a rebuild after that, can take the live generation backwards.
    if (live.position < this.position) throw new CannotCompare('has gone back to an earlier position');
    const to = Math.min(live.position, this.position + BATCH);
    await this.apply(
      await this.log.readRange(this.position, to, this.projection.reads, transaction),
      to,
      transaction,
    );
    return this.position === live.position ? live : undefined;
  }

  private async apply(events: readonly Logged[], upTo: number, transaction: EntityManager): Promise<void> {
    const [, moved] = await transaction.query<[unknown, number]>(MOVE, [this.name, this.generation, upTo]);
    if (moved === 0) throw new Error(`The scratch copy of ${this.name} has lain unused for too long.`);

    if (events.length > 0) await this.projection.apply(events, this.generation, transaction);
    this.position = upTo;
  }
}
