import { expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { FourfoldClient } from '#client';
import { audit } from '../faults/chaos/audit.js';
import { Ledger, playAtTable } from '../faults/chaos/players.js';
import { atEnd } from '../support/cleanup.js';
import { range } from '../support/event-store.js';
import { scrape } from '../support/metrics.js';
import { serve } from '../support/processes.js';
import { seededRandom } from '../support/seed-games.js';
import { ADMIN_TOKEN, environmentFor } from '../support/service.js';
import { startPatroni } from './patroni.js';

it('no acknowledged command is lost when the primary’s machine dies under play, twice', async () => {
  const patroni = await startPatroni();
  const environment = { ...environmentFor(patroni), FOURFOLD_POOL_SIZE: '5' };
  const urls = [(await serve(environment)).url, (await serve(environment)).url];
  const reader = new FourfoldClient({ url: urls[0], retries: 12, timeoutMs: 60_000 });
  const ledger = new Ledger(urls, seededRandom(2026));

  let isOver = false;
  atEnd(() => (isOver = ledger.isAbandoned = true));
  const tables = range(0, 7).map(async (table) => {
    const pair = [await reader.register(`A${table}`), await reader.register(`B${table}`)];
    await playAtTable(ledger, pair, table, seededRandom(1000 + table), () => isOver);
  });
  async function play(commands) {
    for (const enough = ledger.commands.length + commands; ledger.commands.length < enough;) await sleep(10);
  }

  for (const round of [1, 2]) {
    const primary = await patroni.untilWhole();
    await play(500);
    const killedAt = performance.now();
    await primary.kill();
    await play(100);
    process.stdout.write(
      `Failover ${round}: play went on after ${Math.round((performance.now() - killedAt) / 1000)} s.\n`,
    );

    await patroni.start(primary);
    expect(await patroni.untilWhole()).not.toBe(primary);
  }
  isOver = true;
  await Promise.all(tables);

  const { wrong, counts } = await audit(ledger, reader.asAdmin(ADMIN_TOKEN), reader);
  process.stdout.write(`${JSON.stringify(counts)}\n`);
  expect(Object.entries(wrong).filter(([, cases]) => cases.length > 0)).toEqual([]);
  expect(counts.retried).toBeGreaterThan(0);
  for (const url of urls) expect((await scrape(url)).fourfold_log_losses_total).toBe(0);
});
