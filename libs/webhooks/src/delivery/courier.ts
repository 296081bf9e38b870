import { Injectable } from '@nestjs/common';
import { isUnavailable } from '#database';
import { type Batch, REST_MS, type Subscriber } from '#event-store';
import { type Answer, secondsUntilRetry } from '../domain/retries.js';
import { type Claim, Claims, TIMEOUT_SECONDS } from './claims.js';
import { type Message, Messages } from './messages.js';
import { Sender } from './sender.js';

const PAGE = 100;

interface Failure extends Answer {
  readonly reason: string;
}

/** Sends a webhook's events in order. No key can make a repeat harmless, so the checkpoint moves under a lease, before each message. */
@Injectable()
export class Courier {
  constructor(
    private readonly messages: Messages,
    private readonly claims: Claims,
    private readonly sender: Sender,
  ) {}

  subscriberFor(id: string, types: readonly string[], stopping: AbortSignal): Subscriber {
    return {
      name: `Webhook ${id}`,
      reads: { types, limit: PAGE },
      // At once, to learn how long another node's claim or the wait for a retry lasts.
      retryMs: () => 0,
      readCheckpoint: async () => {
        const checkpoint = await this.claims.read(id);
        return checkpoint?.dueInMs === 0
          ? checkpoint
          : { waitMs: Math.min(checkpoint?.dueInMs ?? Infinity, REST_MS) };
      },
      handle: (batch) => this.deliver(id, batch, stopping),
      lost: () => this.claims.disableIfLost(id),
    };
  }

  /** It gives the claim up after one batch. */
  private async deliver(id: string, { from, upTo, events }: Batch, stopping: AbortSignal): Promise<number> {
    const claim = await this.claims.take(id, from);
    if (!claim) return from.position;

    for await (const message of this.messages.of(events)) {
      const failures = await this.claims.renew(claim, message.position - 1);
      if (failures === undefined) return from.position;
      if ('cause' in message && isUnavailable(message.cause)) throw message.cause;
      const failure =
        'cause' in message
          ? { reason: reasonOf(message.cause) }
          : await this.attempt(claim, message, stopping);
      if (!failure) continue;

      const error = `Event ${message.position} was not delivered: ${failure.reason}.`;
      if (stopping.aborted) await this.claims.release(claim, message.position - 1);
      else
        await this.claims.fail(claim, error, failures, secondsUntilRetry(failures, failure, Math.random()));
      return message.position - 1;
    }
    await this.claims.release(claim, upTo);
    return upTo;
  }

  private async attempt(claim: Claim, message: Message, stopping: AbortSignal): Promise<Failure | undefined> {
    // Not `AbortSignal.any`, which on Node 20 leaves something behind in `stopping` for each call.
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const timer = setTimeout(abort, 1000 * TIMEOUT_SECONDS);
    stopping.addEventListener('abort', abort);
    try {
      stopping.throwIfAborted();
      return failureIn(await this.sender.send(claim, message, attempt.signal));
    } catch (error) {
      return {
        reason: attempt.signal.aborted
          ? `it did not answer within ${TIMEOUT_SECONDS} seconds`
          : reasonOf(error),
      };
    } finally {
      clearTimeout(timer);
      stopping.removeEventListener('abort', abort);
    }
  }
}

function failureIn(answer: Answer): Failure | undefined {
  const kind = Math.floor(Number(answer.status) / 100);
  const said = answer.excerpt ? ` “${answer.excerpt}”` : '';
  const reason = `it answered ${String(answer.status)}${kind === 3 ? ', and redirects are not followed' : said}`;
  return kind === 2 ? undefined : { ...answer, reason };
}

/** A name with several addresses fails once for each. A certificate's error quotes the receiver's own text. */
function reasonOf(error: unknown): string {
  const { message = '', code, errors = [] } = error as Partial<AggregateError & NodeJS.ErrnoException>;
  if (code === 'ECONNRESET') return 'it closed the connection before its answer was whole';
  if (code === 'EPROTO') return 'no TLS connection could be made, so it may not speak HTTPS';
  return (message || errors.map(reasonOf).join(', '))
    .replace(/\p{C}+/gu, ' ')
    .trim()
    .replace(/\.$/, '')
    .slice(0, 300);
}
