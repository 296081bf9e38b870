import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { type AsStored, type DueQuery, type DueWork, idOf, isInCategory, Poller } from '#event-store';
import { SharedClock } from '#uptime';
import { Director } from './director.js';
import { TOURNAMENT } from './tournament.aggregate.js';

const DUE = 'SELECT id FROM tournaments WHERE due_at <= $1 AND id <> ALL ($2) LIMIT $3';

const MAY_END_A_ROUND = [
  'TournamentStarted',
  'GameScored',
  'ResultSet',
  'PairingForfeited',
  'SettingsChanged',
];

/** Pairs rounds, and ends breaks. The reactor does neither, since the results of every tournament would wait for it. */
@Injectable()
export class RoundsDue implements DueWork {
  readonly name = 'rounds';
  readonly projection = 'tournaments';
  readonly everyMs = 300;
  readonly limit = 50;

  constructor(
    private readonly database: Database,
    private readonly clock: SharedClock,
    private readonly director: Director,
    poller: Poller,
  ) {
    poller.register(this);
  }

  async find({ withinMs, except, limit }: DueQuery): Promise<string[]> {
    const by = new Date(this.clock.now() + withinMs);
    return (await this.database.query<{ id: string }[]>(DUE, [by, except, limit])).map(({ id }) => id);
  }

  dueAfter(events: readonly AsStored[]): string[] {
    return events
      .filter(
        ({ stream, type }) => isInCategory(stream, TOURNAMENT.category) && MAY_END_A_ROUND.includes(type),
      )
      .map(({ stream }) => idOf(TOURNAMENT, stream));
  }

  send(id: string): Promise<unknown> {
    return this.director.advance(id);
  }
}
