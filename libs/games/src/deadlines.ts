import { Injectable, Logger } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Database } from '#database';
import { type DueQuery, type DueWork, Poller } from '#event-store';
import { downtimeSql, Heartbeat } from '#uptime';
import { type Now, servedFor } from './domain/time.js';
import { FUTURE_MS, GameClock } from './game-clock.js';
import { Presence, SETTLE_MS } from './presence/presence.js';
import { TimeOut } from './use-cases/time-out.js';

// After a first player's no-show, a game is due once the second is seen, or has had as long again.
// An odd number of given discs exchanges the two.
const AWAITS_SECOND = `
  state -> 'tournament' ->> 'edition' IS NOT NULL
  AND json_array_length(state -> 'moves') = coalesce(json_array_length(state -> 'opening'), 0)
  AND NOT EXISTS (
        SELECT FROM presence
         WHERE player_id = CASE json_array_length(state -> 'moves') % 2 WHEN 0 THEN second_player ELSE first_player END
           AND seen_at >= created_at)
  AND $1 - deadline - ${downtimeSql('counted_from')} < deadline - counted_from + $5 * interval '1 millisecond'`;

// A stored deadline knows nothing of outages, and is put off here by those since it was set.
// A game cannot have waited for longer than it has existed, which lets an index find the abandoned ones.
const DUE = `
  SELECT id
    FROM (SELECT id FROM games
           WHERE deadline <= $1 AND deadline + ${downtimeSql('counted_from')} <= $1 AND NOT (${AWAITS_SECOND})
          UNION ALL
          SELECT id FROM games
           WHERE status IN ('waiting', 'playing') AND created_at <= $2 AND counted_from <= $2 AND deadline IS NULL) AS due
   WHERE id <> ALL ($3)
   LIMIT $4`;

// No index tells these from the other unfinished games, so they are looked for only now and then, unless there were some.
const IN_THE_FUTURE = `
  SELECT id, counted_from AS "countedFrom", deadline FROM games
   WHERE status IN ('waiting', 'playing') AND counted_from > $1
   ORDER BY deadline - counted_from LIMIT 1000`;
const FUTURE_EVERY_MS = { none: 10_000, some: 1000 };

interface TimedInTheFuture {
  readonly id: string;
  readonly countedFrom: Date;
  readonly deadline: Date | null;
}

/** Ends the games whose clock has run out, and those that are abandoned. */
@Injectable()
export class Deadlines implements DueWork {
  readonly name = 'deadlines';
  readonly projection = 'games';
  readonly everyMs = 300;
  readonly limit = 500;
  private future = { games: [] as TimedInTheFuture[], foundAt: -Infinity };

  constructor(
    private readonly database: Database,
    private readonly commands: CommandBus,
    private readonly clock: GameClock,
    private readonly heartbeat: Heartbeat,
    presence: Presence,
    poller: Poller,
  ) {
    poller.register(this);
    presence.onSaved(() => poller.wake(this));
  }

  async find({ withinMs, except, limit }: DueQuery): Promise<string[]> {
    const present = this.clock.now();
    const now = { ...present, at: present.at + withinMs };
    const abandonedSince = new Date(servedFor(now.abandonMs, now));
    const games = await this.database.query<{ id: string }[]>(DUE, [
      new Date(now.at),
      abandonedSince,
      except,
      limit,
      SETTLE_MS,
    ]);
    // An outage that has only just ended must be on record before any deadline is judged.
    if (games.length > 0 && withinMs === 0) await this.heartbeat.beat();
    return [...games.map(({ id }) => id), ...(await this.dueInTheFuture(present, withinMs))];
  }

  send(gameId: string): Promise<unknown> {
    return this.commands.execute(new TimeOut(gameId));
  }

  /** Games that a wrong clock has timed, whose deadlines say nothing. */
  private async dueInTheFuture({ at, abandonMs }: Now, withinMs: number): Promise<string[]> {
    const hadNone = this.future.games.length === 0;
    if (performance.now() - this.future.foundAt >= FUTURE_EVERY_MS[hadNone ? 'none' : 'some']) {
      const games = await this.database.query<TimedInTheFuture[]>(IN_THE_FUTURE, [new Date(at + FUTURE_MS)]);
      this.future = { games, foundAt: performance.now() };
      if (hadNone && games.length > 0)
        new Logger(Deadlines.name).warn(
          'Games were timed in the future, by a clock that was ahead. Their time runs on from now.',
        );
    }
    return this.future.games
      .filter(({ id, countedFrom, deadline }) => {
        const allowed = deadline ? deadline.getTime() - countedFrom.getTime() : abandonMs;
        return this.clock.servedSinceFirstSeen(id, countedFrom.toISOString()) + withinMs >= allowed;
      })
      .map(({ id }) => id);
  }
}
