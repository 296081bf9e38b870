import { setTimeout as sleep } from 'node:timers/promises';
import { shared } from '#event-store';

const LONGEST_REST_MS = 100;

/** For a route that is never refused. However often it is asked, its work rests ten times as long as it took. */
export function paced<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let nextAt = 0;
  return shared(async () => {
    if (nextAt > performance.now()) await sleep(nextAt - performance.now());
    const begunAt = performance.now();
    const result = await work();
    nextAt = performance.now() + Math.min(10 * (performance.now() - begunAt), LONGEST_REST_MS);
    return result;
  });
}
