import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing. The limit is there to end a failing test, not to time a passing one. */
export async function eventually(check) {
  const deadline = Date.now() + 50_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}
