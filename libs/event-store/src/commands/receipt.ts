import type { Append, HashedKey, Recorded } from '../log/events.js';
import type { CommandContext } from './idempotency.js';

const RECEIPT_CATEGORY = 'receipt';

/** A key is stored with an event. This is that event for a command which changed nothing: it says what the answer was. */
export interface Receipt {
  readonly type: 'NothingChanged';
  readonly data: { readonly stream: string; readonly version: number };
}

export function receiptFor(
  { actor, requestId }: CommandContext,
  key: HashedKey,
  answer: Receipt['data'],
): Append {
  const events: Receipt[] = [{ type: 'NothingChanged', data: answer }];
  return {
    streams: [{ stream: `${RECEIPT_CATEGORY}-${requestId}`, follows: 0, events }],
    at: new Date(),
    actor,
    requestId,
    key,
  };
}

export function isReceipt(event: Recorded | undefined): event is Recorded<Receipt> {
  return event?.type === 'NothingChanged' && event.stream.startsWith(`${RECEIPT_CATEGORY}-`);
}
