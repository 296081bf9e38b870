import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Heartbeat, SharedClock } from '#uptime';
import { type Now, servedSince } from './domain/time.js';
import { GAME_SETTINGS, type GameSettings } from './game-settings.js';

const DAY_MS = 86_400_000;

/** A time that is further ahead was given by a wrong clock. */
export const FUTURE_MS = 2000;

/** The time that games go by. */
@Injectable()
export class GameClock {
  private readonly firstSeen = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly clock: SharedClock,
    private readonly heartbeat: Heartbeat,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  /** Before a decision, so that it knows of every outage. */
  ready(): Promise<void> | undefined {
    return this.heartbeat.awaitHeartbeat();
  }

  now(at = this.clock.now()): Now {
    return {
      at,
      outages: this.heartbeat.knownOutages,
      abandonMs: Math.round(this.settings.abandonDays * DAY_MS),
    };
  }

  /**
   * A game that was last timed in the future would stand still until then. So its time goes on from there, by as much
   * as has passed since this node first saw it so, which is never more than the player has really had.
   */
  servedSinceFirstSeen(gameId: string, countedFrom: string): number {
    if (Date.parse(countedFrom) < this.clock.now() + FUTURE_MS) return 0;

    const key = `${gameId} ${countedFrom}`;
    const since = this.firstSeen.get(key) ?? this.clock.now();
    this.firstSeen.set(key, since);
    return servedSince(since, this.now());
  }
}
