import { Inject, Injectable } from '@nestjs/common';
import { Heartbeat } from '#uptime';
import type { Now } from './domain/time.js';
import { GAME_SETTINGS, type GameSettings } from './game-settings.js';

const DAY_MS = 86_400_000;

/** The time that games go by. */
@Injectable()
export class GameClock {
  constructor(
    private readonly heartbeat: Heartbeat,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  /** Before a decision, so that it knows of every outage. */
  ready(): Promise<void> | undefined {
    return this.heartbeat.awaitHeartbeat();
  }

  now(at = Date.now()): Now {
    return {
      at,
      outages: this.heartbeat.outagesAt(at),
      abandonMs: Math.round(this.settings.abandonDays * DAY_MS),
    };
  }
}
