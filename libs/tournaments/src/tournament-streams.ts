import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import type { TournamentUpdate } from '#contract';
import { Feed, giveWay, idOf, isInCategory, Pacer } from '#event-store';
import { type EventStream, frame } from '#http';
import { TournamentViews } from './tournament-views.js';
import { TOURNAMENT } from './tournament.aggregate.js';
import { TournamentRepository } from './tournament.repository.js';

/** Each message makes its readers fetch a table, so results that come together make one. */
const GATHER_MS = 200;

/** Tells the readers of a tournament how it stands whenever it has changed. It is read once for all of them. */
@Injectable()
export class TournamentStreams implements OnApplicationShutdown {
  /** By tournament: each reader, with the last version that they have. */
  private readonly readers = new Map<string, Map<EventStream, number>>();
  private readonly changed = new Set<string>();
  private readonly pacer = new Pacer(() => this.step());

  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly views: TournamentViews,
    feed: Feed,
  ) {
    feed.onEvents((events) => {
      if (this.readers.size === 0) return;
      for (const { stream } of events)
        if (isInCategory(stream, TOURNAMENT.category)) this.sendWithin(GATHER_MS, idOf(TOURNAMENT, stream));
    });
  }

  add(id: string, stream: EventStream, version: number): void {
    const readers = this.readers.get(id) ?? new Map<EventStream, number>();
    this.readers.set(id, readers.set(stream, version));
    stream.onClose(() => readers.delete(stream) && readers.size === 0 && this.readers.delete(id));
    this.sendWithin(0, id);
  }

  onApplicationShutdown(): Promise<void> {
    return this.pacer.stop();
  }

  private sendWithin(milliseconds: number, id: string): void {
    if (!this.readers.has(id)) return;
    this.changed.add(id);
    this.pacer.runWithin(milliseconds);
  }

  private async step(): Promise<number> {
    for (const id of [...this.changed]) {
      this.changed.delete(id);
      await this.send(id).catch((error: unknown) => {
        new Logger(TournamentStreams.name).warn(
          `A tournament's streams are ended, to be resumed: ${String(error)}`,
        );
        for (const stream of this.readers.get(id)?.keys() ?? []) stream.end();
      });
    }
    return Infinity;
  }

  private async send(id: string): Promise<void> {
    const tournament = await this.views.of(await this.tournaments.require(id));
    const message = [frame(tournament.version, JSON.stringify({ tournament } satisfies TournamentUpdate))];
    const readers = this.readers.get(id);
    for (const [stream, version] of readers ?? []) {
      if (version === tournament.version) continue;
      readers?.set(stream, tournament.version);
      stream.push(message);
      await giveWay();
    }
  }
}
