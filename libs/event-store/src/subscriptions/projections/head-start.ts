import type { EntityManager } from 'typeorm';
import type { Database } from '#database';
import type { Aggregates } from '../../aggregates.js';
import type { StoredEvent } from '../../core/events.js';
import { matches } from '../../postgres/log-reader.js';
import { Generations } from './generations.js';
import type { Projection } from './projection.js';

/** Projects events in the transaction that imports them, so that they need not be read back. */
export class HeadStart {
  private readonly models: { projection: Projection; generations: Generations }[];

  constructor(
    database: Database,
    private readonly aggregates: Aggregates,
    projections: readonly Projection[],
  ) {
    this.models = projections.map((projection) => ({
      projection,
      generations: new Generations(database, projection),
    }));
  }

  /** Before the transaction. */
  async begin(): Promise<void> {
    for (const { generations } of this.models) await generations.begin({ rebuild: false });
  }

  /**
   * Takes the log's next events, once they are stored. A projection's failure must not fail the import. The checkpoints
   * then stay behind, and the subscriptions go on from there, to halt at the event at fault.
   */
  async take(events: readonly StoredEvent[], transaction: EntityManager): Promise<void> {
    const [first, last] = [events[0], events.at(-1)];
    if (!first || !last) return;

    await transaction.query('SAVEPOINT head_start');
    try {
      for (const { projection, generations } of this.models) {
        const generation = await generations.moveLive(first.position - 1, last.position, transaction);
        if (generation === undefined) continue;
        const wanted = events
          .filter((event) => matches(projection.reads, event))
          .map((event) => this.aggregates.upcastAtPosition(event));
        if (wanted.length > 0) await projection.apply(wanted, generation, transaction);
      }
    } catch {
      await transaction.query('ROLLBACK TO head_start');
    }
    await transaction.query('RELEASE head_start');
  }
}
