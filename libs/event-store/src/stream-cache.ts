import { LRUCache } from 'lru-cache';

/** What is kept of a stream is taken to grow with its events, from this base. */
const SIZE_AT_START = 100;

/** Some 20,000 streams of 25 events. */
const CAPACITY = 2_500_000;

/** The size of a cache that keeps something for each of the streams that were used last. */
export const FOLDED_STREAMS = {
  maxSize: CAPACITY,
  sizeCalculation: ({ version }: { readonly version: number }): number => SIZE_AT_START + version,
};

/** Keeps something for each of the streams that were used last. Any other must be folded again from the log. */
export class StreamCache<Folded extends { readonly version: number }> extends LRUCache<string, Folded> {
  constructor() {
    super(FOLDED_STREAMS);
  }
}
