import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { Cache, Feed, KeyedQueue } from '#event-store';
import { countTable, type Table, type TableFilter, updateTable } from './count-table.js';
import type { Entry } from './entry.js';
import type { Moment } from './moment.js';

/** In players, over all tables: about 60 MB. */
const CACHE_SIZE = 300_000;

/** Whole rankings, other than today's for all time. Each is counted in slices, once, and kept until it is out of date. */
@Injectable()
export class Tables {
  private readonly cache: Cache<Table>;
  private readonly byKey = new KeyedQueue();

  constructor(
    private readonly database: Database,
    feed: Feed,
  ) {
    this.cache = new Cache(feed, {
      maxSize: CACHE_SIZE,
      sizeCalculation: ({ entries }) => entries.length + 10,
    });
  }

  /** Best first. Unless it `isPast`, a table of a later moment will do. */
  read(filter: TableFilter, moment: Moment, isPast: boolean, gone: AbortSignal): Promise<readonly Entry[]> {
    const { sort, provisional, board, from, to } = filter;
    const { generation, erasures, position } = moment;
    const key = [generation, erasures, isPast && position, sort, provisional, board, from, to].join();

    return this.cache.fill((keep) =>
      this.byKey.run(key, async () => {
        const known = this.cache.get(key);
        if (known && known.moment.position >= position) return known.entries;

        const table =
          (known && (await updateTable(this.database, known, filter, moment))) ??
          (await countTable(this.database, filter, moment, gone));
        keep(key, table);
        return table.entries;
      }),
    );
  }
}
