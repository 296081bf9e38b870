import { Injectable } from '@nestjs/common';
import type { EventStream } from '#http';
import { PlayerChanges, PlayerTokens } from '#players';
import { Audience } from './audience.js';

/** Ends the streams of a player who is suspended or erased, and those opened with a token that has been replaced. */
@Injectable()
export class Revocations {
  private readonly checks = new Audience<() => void>();

  constructor(
    private readonly tokens: PlayerTokens,
    changes: PlayerChanges,
  ) {
    // Later, since the tokens must first have heard of the change themselves.
    changes.subscribe((playerId) => this.checks.of(playerId)?.forEach(queueMicrotask));
  }

  guard(stream: EventStream, playerId: string, token: string): void {
    const check = (): void => void this.check(stream, token);
    this.checks.add(playerId, check);
    stream.onClose(() => this.checks.delete(playerId, check));
    // The change may have come since the request was let in.
    check();
  }

  private async check(stream: EventStream, token: string): Promise<void> {
    const owner = await this.tokens.authenticate(token).catch(() => undefined);
    if (!owner || owner.isSuspended) stream.end();
  }
}
