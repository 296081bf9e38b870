import { createRequire } from 'node:module';
import { Piscina } from 'piscina';

/** None runs while unused. Give them no more than they can start: Piscina's own queue can let a later task go first. */
export function searchThreads(maxThreads: number): Piscina {
  // A worker needs the compiled file, also when this module runs from source in a test.
  const filename = createRequire(import.meta.url).resolve('#search-worker');
  return new Piscina({ filename, minThreads: 0, maxThreads, idleTimeout: 60_000, recordTiming: false });
}
