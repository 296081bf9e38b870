import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { EventEmitter } from 'node:events';
import { finished } from 'node:stream';
import { Feed } from '#event-store';
import { Principals } from './principals.js';
import { bearerToken } from './token.js';

/** Ends a long reply once its token stops working, or its player is suspended. */
@Injectable()
export class Revocations {
  /** Emits the name of each stream that changes. */
  private readonly changes = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly principals: Principals,
    feed: Feed,
  ) {
    feed.onEvents((events) => {
      for (const { stream } of events) this.changes.emit(stream);
    });
  }

  guard({ request, raw }: FastifyReply, end: () => unknown = () => raw.destroy()): void {
    const { principal, headers } = request;
    const stream = principal && 'registration' in principal && principal.registration?.stream;
    if (!stream) return;

    // Later, since the cache of tokens must first have heard of the change itself.
    const check = (): void =>
      queueMicrotask(() => void this.check(bearerToken(headers.authorization) ?? '', end));
    this.changes.on(stream, check);
    finished(raw, () => this.changes.off(stream, check));
    // The change may have come since the request was let in.
    check();
  }

  private async check(token: string, end: () => unknown): Promise<void> {
    const principal = await this.principals.anyone(token).catch(() => undefined);
    if (!principal || (principal.kind === 'player' && principal.isSuspended)) end();
  }
}
