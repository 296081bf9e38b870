import type { StreamAppend } from './event-log.js';
import { type Aggregate, streamOf } from './aggregate.js';

/** A key is stored with an event. This is that event for a command which changed nothing: it says what the answer was. */
export interface NothingChanged {
  readonly type: 'NothingChanged';
  readonly data: { readonly stream: string; readonly version: number };
}

/** Its id is that of the request. */
export const RECEIPT: Aggregate<NothingChanged['data'], NothingChanged> = {
  category: 'receipt',
  schemas: { NothingChanged: {} },
  evolve: (_, { data }) => data,
  decideAgain: (receipt, { data }) => (receipt ? [] : [{ type: 'NothingChanged', data }]),
};

export function receiptFor({ stream, version }: NothingChanged['data'], requestId: string): StreamAppend {
  const events: NothingChanged[] = [{ type: 'NothingChanged', data: { stream, version } }];
  return { stream: streamOf(RECEIPT, requestId), expectedVersion: 0, events };
}
