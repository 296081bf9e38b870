import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
  type OnModuleDestroy,
} from '@nestjs/common';
import { Feed, Pacer, Projections } from '#event-store';
import { SharedClock } from '#uptime';
import type { GameCreated } from '../domain/events.js';
import { FUTURE_MS } from '../game-clock.js';
import { PresenceRows } from './presence-rows.js';
import { Sightings } from './sightings.js';

/** A player is present for so long after they were seen. */
const PRESENT_MS = 15_000;

/** Urgent sightings gather for so long. */
const GATHER_MS = 100;

/** By then, other nodes have heard of an urgent sighting. */
export const SETTLE_MS = 400;

const SWEEP_MS = 4000;
const PRUNE_MS = 60_000;

/**
 * Who has been seen with their token, on any node. That is no history, so it is a row beside the log. A request only
 * touches this node's memory, and what other nodes need of that is stored in batches.
 */
@Injectable()
export class Presence implements OnApplicationBootstrap, OnModuleDestroy, OnApplicationShutdown {
  private readonly sightings = new Sightings(
    () => this.clock.now(),
    () => this.urgent.runWithin(GATHER_MS),
  );
  private readonly urgent = new Pacer(() => this.attempt(() => this.save('urgent'), Infinity));
  private readonly sweeps = new Pacer(() => this.attempt(() => this.sweep(), SWEEP_MS));
  private readonly prunes = new Pacer(() => this.attempt(() => this.prune(), PRUNE_MS));
  private readonly listeners: (() => void)[] = [];
  private mayHoldersPlay = false;

  constructor(
    private readonly rows: PresenceRows,
    private readonly clock: SharedClock,
    private readonly feed: Feed,
    private readonly projections: Projections,
  ) {
    feed.onEvents((events) => {
      for (const { type, data, at } of events) {
        if (type === 'PlayerErased') this.sightings.forget((data as { playerId: string }).playerId);
        if (type === 'GameCreated') this.expectPlayers(data as GameCreated['data'], at);
      }
    });
  }

  onApplicationBootstrap(): void {
    this.sweeps.runWithin(SWEEP_MS);
    this.prunes.runWithin(0);
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.sweeps.stop(), this.prunes.stop()]);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.urgent.stop();
    await this.attempt(() => this.save('all'), 0);
  }

  see(playerId: string): void {
    this.sightings.see(playerId);
  }

  /** For a stream. They count as seen until the result is called, which must be once. */
  hold(playerId: string): () => void {
    this.mayHoldersPlay = true;
    return this.sightings.hold(playerId);
  }

  isPresent(playerId: string): Promise<boolean> {
    return this.hasSince(playerId, this.clock.now() - PRESENT_MS);
  }

  /** A time in the future was given by a wrong clock, so then it is enough to be present. */
  wasSeenSince(playerId: string, time: string): Promise<boolean> {
    const since = Date.parse(time);
    return since > this.clock.now() + FUTURE_MS ? this.isPresent(playerId) : this.hasSince(playerId, since);
  }

  /** Tells when this node has stored sightings. */
  onSaved(listener: () => void): void {
    this.listeners.push(listener);
  }

  erase(playerId: string): Promise<void> {
    this.sightings.forget(playerId);
    return this.rows.remove(playerId);
  }

  private async hasSince(playerId: string, since: number): Promise<boolean> {
    return this.sightings.hasSince(playerId, since) || this.rows.hasSince(playerId, since);
  }

  /** Only a tournament seats players who have not just asked for it. */
  private expectPlayers({ tournamentId, playerId, invited }: GameCreated['data'], at: string): void {
    if (!tournamentId) return;
    for (const id of [playerId, String(invited)]) this.sightings.expect(id, Date.parse(at));
  }

  private save(which: 'urgent' | 'all'): Promise<void> {
    return this.sightings.save(which, async (sightings) => {
      await this.rows.save(sightings);
      for (const listener of this.listeners) listener();
    });
  }

  /** A stream is stored again only while its player has a game. While the log is still, nobody gets one. */
  private async sweep(): Promise<void> {
    const holders = this.mayHoldersPlay || !this.feed.isQuiet ? this.sightings.holders() : [];
    if (holders.length > 0) {
      this.mayHoldersPlay = false;
      const playing = await this.rows.withGames(holders).catch((error: unknown) => {
        this.mayHoldersPlay = true;
        throw error;
      });
      for (const playerId of playing) this.sightings.see(playerId);
      this.mayHoldersPlay ||= playing.length > 0;
    }
    await this.save('all');
    this.sightings.forgetIdle();
  }

  /** A read model that is behind may lack the game for which a row is needed. */
  private async prune(): Promise<void> {
    if ((await this.projections.untilFresh('games')) === 0) await this.rows.prune();
  }

  /** Resolves with the wait until the next run. What could not be stored goes with the next sweep. */
  private async attempt(task: () => Promise<void>, waitMs: number): Promise<number> {
    await task().catch((error: unknown) =>
      new Logger(Presence.name).warn(`Who was seen could not be stored: ${String(error)}`),
    );
    return waitMs;
  }
}
