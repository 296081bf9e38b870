import { FairQueue } from './fair-queue.js';

/** The one queue for a node's reads. A read is in it unless its route says that it `isCheap`. */
export class ReadQueue extends FairQueue {
  constructor(maxWaiting: number) {
    super({
      atOnce: { node: 32, address: 8, caller: 4 },
      maxWaiting: { node: maxWaiting, caller: Math.ceil(maxWaiting / 2) },
      maxWaitMs: 20_000,
      restAfterMs: 100,
    });
  }
}
