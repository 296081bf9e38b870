import { setTimeout as sleep } from 'node:timers/promises';
import { shared } from '#event-store';

const APART_MS = 100;

/** For a route that is never refused. However often it is asked, its work is done ten times a second at most. */
export function paced<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let nextAt = 0;
  return shared(async () => {
    if (nextAt > performance.now()) await sleep(nextAt - performance.now());
    nextAt = performance.now() + APART_MS;
    return work();
  });
}
