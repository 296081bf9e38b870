import { signal } from '@preact/signals';
import { cache } from './cache.js';

const TICK_MS = 1000;
const SLEEP_MS = 10_000;

/** How often this page has woken or come back online. Its connections may have died unnoticed before each time. */
export const wakings = signal(0);

export function catchUpOnWaking(): void {
  let awakeAt = Date.now();
  function wake(): void {
    awakeAt = Date.now();
    wakings.value++;
    // The cache's own refetch would wait for a read that is under way, which may hang on a dead connection.
    void cache.invalidateQueries({ queryKey: ['game'] });
  }

  cache.mount();
  addEventListener('online', wake);
  addEventListener('visibilitychange', () => document.hidden || wake());
  // A laptop may sleep and wake with no event. A hidden tab's timers are slowed, so its gaps mean nothing.
  setInterval(() => {
    if (!document.hidden && Date.now() - awakeAt > SLEEP_MS) wake();
    awakeAt = Date.now();
  }, TICK_MS);
}
