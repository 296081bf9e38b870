import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';

// Long work takes turns, so that however many ask for it, a move waits for one short piece at a time.

const SLICE_MS = 1;

let sliceEndsAt = 0;
let lastInLine = Promise.resolve();

/** Await it between small steps. Once the slice is used up, it waits in a line that moves one place in each turn of the event loop. */
export function giveWay(): Promise<void> | undefined {
  if (performance.now() < sliceEndsAt) return undefined;
  return (lastInLine = lastInLine.then(async () => {
    await setImmediate();
    sliceEndsAt = performance.now() + SLICE_MS;
  }));
}

const reads = pLimit(1);

/** For the pages of a long read, after its first. The database gets one at a time. */
export function readInTurn<Page>(read: () => Promise<Page>): Promise<Page> {
  return reads(read);
}
