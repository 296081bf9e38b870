import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Database } from '#database';
import { TimeOut } from '../commands/time-out.js';
import { servedFor } from '../domain/time.js';
import { BATCH, Sweeper } from './sweeper.js';
import { Timekeeper } from './timekeeper.js';

const POLL_MS = 300;

// A stored deadline knows nothing of outages, and is put off here by those since it was set.
// A game cannot have waited for longer than it has existed, which lets an index find the abandoned ones.
const DUE = `
  SELECT id FROM games
   WHERE deadline <= $1
     AND deadline + coalesce((SELECT sum(ended_at - greatest(began_at, counted_from))
                                FROM outages WHERE ended_at > counted_from), '0') <= $1
   UNION ALL
  SELECT id FROM games
   WHERE status IN ('waiting', 'playing') AND created_at <= $2 AND counted_from <= $2 AND deadline IS NULL
   LIMIT ${BATCH}`;

/** Ends the games whose clock has run out, and those that are abandoned. */
@Injectable()
export class Deadlines implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly sweeper: Sweeper,
    private readonly time: Timekeeper,
  ) {}

  onApplicationBootstrap(): void {
    this.sweeper.every(POLL_MS, (withinMs) => this.due(withinMs));
  }

  private async due(withinMs: number): Promise<TimeOut[]> {
    const now = { ...this.time.now(), at: Date.now() + withinMs };
    const games = await this.database.query<{ id: string }[]>(DUE, [
      new Date(now.at),
      new Date(servedFor(now.abandonMs, now)),
    ]);
    // An outage that has only just ended must be on record before any deadline is judged.
    if (games.length > 0 && withinMs === 0) await this.time.beat();
    return games.map(({ id }) => new TimeOut(id));
  }
}
