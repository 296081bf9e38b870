import { isProblem, newKey, type QuickMatchRequest } from '#client';
import type { Engine } from './engine.js';
import type { Link } from './link.js';
import type { Tables } from './tables.js';

/** So that the offer lapses if the bot is killed. */
const WAIT_SECONDS = 15;

const RENEW_MS = 5000;

/** Between two offers. It doubles with each game that the program fails in, since another bot would take them all. */
const PAUSE_MS = { least: 1000, most: 300_000 };

/** A quick match, on offer while the bot has fewer live games than cores. */
export class Offer {
  private last?: { readonly id: string; readonly key: string };
  private askedAt = -Infinity;

  constructor(
    private readonly terms: QuickMatchRequest,
    private readonly link: Link,
    private readonly tables: Tables,
    private readonly engine: Engine,
  ) {}

  /** Resolves once the server has taken the terms. */
  async keep(): Promise<void> {
    await this.tend();
    this.link.background(this.tendForEver());
  }

  /** If somebody has just joined, the server refuses, and the game is kept. */
  async withdraw(): Promise<void> {
    const { waiting } = this;
    if (waiting) await this.link.sendLast((client) => client.cancelGame(waiting.id));
  }

  private get waiting(): Offer['last'] {
    return this.last && this.tables.isWaiting(this.last.id) ? this.last : undefined;
  }

  private async tendForEver(): Promise<never> {
    for (;;) {
      await this.link.pause(PAUSE_MS.least);
      await this.tend();
    }
  }

  private async tend(): Promise<void> {
    const { engine, waiting } = this;
    const sinceMs = performance.now() - this.askedAt;
    if (waiting) return sinceMs < RENEW_MS ? undefined : this.ask(waiting.key);

    const pauseMs = engine.failures > 0 ? Math.min(PAUSE_MS.most, PAUSE_MS.least * 2 ** engine.failures) : 0;
    if (sinceMs < pauseMs || this.tables.live >= engine.cores.count) return;
    // The game may begin at once, and then finds this process waiting.
    await engine.withSeat((seat) => engine.warmUp(seat));
    await this.ask(newKey());
  }

  private async ask(key: string): Promise<void> {
    const request = { ...this.terms, waitSeconds: WAIT_SECONDS, idempotencyKey: key };
    try {
      const game = await this.link.send((client) => client.quickMatch(request));
      this.last = { id: game.id, key };
      this.tables.note(game);
    } catch (error) {
      // Both pass: an offer has lapsed at that very moment, or there is no room yet.
      if (!isProblem(error, 'game-over', 'too-many-games')) throw error;
    }
    this.askedAt = performance.now();
  }
}
