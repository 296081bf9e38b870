import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { ACCESS_SETTINGS, type AccessSettings } from '#access';
import { RateLimited } from '#http';

/** A class of 30 can each mistype six times. */
const WRONG_A_MINUTE = 200;
const MINUTE_MS = 60_000;

/** Limits the wrong codes and links from each address. Right ones are not counted, so a whole school can sign in together. */
@Injectable()
export class Guesses {
  private readonly byAddress = new LRUCache<string, { wrong: number }>({ max: 10_000, ttl: MINUTE_MS });

  constructor(@Inject(ACCESS_SETTINGS) private readonly settings: AccessSettings) {}

  /** `look` resolves with nothing for a wrong guess. */
  async make<Found>(address: string, look: () => Promise<Found | undefined>): Promise<Found | undefined> {
    this.requireAllowed(address);
    const found = await look();
    // Guesses that were sent together must not all be told their outcome.
    const count = this.requireAllowed(address);
    if (found === undefined) count.wrong++;
    return found;
  }

  private requireAllowed(address: string): { wrong: number } {
    const count = this.byAddress.get(address) ?? { wrong: 0 };
    if (!this.byAddress.has(address)) this.byAddress.set(address, count);
    if (!this.settings.rateLimit || count.wrong < WRONG_A_MINUTE) return count;

    const seconds = Math.max(1, Math.ceil(this.byAddress.getRemainingTTL(address) / 1000));
    throw new RateLimited('Too many wrong codes have come from your network.', seconds);
  }
}
