// See docs/performance.md for the method.

import { setTimeout as sleep } from 'node:timers/promises';
import { connectClient, connectClients, playUntil } from './load.js';
import { createDatabase, FOURFOLD, startProcess, withPostgres } from './machine.js';
import { percentile, table, whole } from './report.js';

const SECONDS = 10;
const PLAYERS = 8;
const COMPUTER_GAMES = 8;

/** The first move on a classic board never solves in time, so each keeps a worker busy for as long as it may. */
async function keepComputerBusy(url, deadline, waits) {
  const { post, tokens, close } = await connectClient(url);
  while (performance.now() < deadline) {
    const { id } = await post('/v1/games', tokens[0], { computer: 'hard' });
    await post(`/v1/games/${id}/moves`, tokens[0], { column: 4 });
    let events;
    while (!(events = (await (await fetch(`${url}/v1/games/${id}/events`)).json()).items)[3])
      await sleep(100);
    waits.push(Date.parse(events[3].at) - Date.parse(events[2].at));
  }
  await close();
}

async function keepAnalystBusy(url, deadline) {
  const { post, tokens, close } = await connectClient(url);
  while (performance.now() < deadline) {
    const { id } = await post('/v1/games', tokens[0], {});
    await post(`/v1/games/${id}/join`, tokens[1], {});
    await post(`/v1/games/${id}/moves`, tokens[0], { column: 4 });
    await post(`/v1/games/${id}/resign`, tokens[0], {});
    const reply = await fetch(`${url}/v1/games/${id}/analysis`, {
      headers: { authorization: `Bearer ${tokens[0]}` },
    });
    if (!reply.ok) throw new Error(await reply.text());
  }
  await close();
}

await withPostgres(async (postgres) => {
  const { url } = await startProcess(FOURFOLD, await createDatabase(postgres));
  const clients = await connectClients(url, PLAYERS);

  async function measure(name, isBusy) {
    const [deadline, latencies, waits] = [performance.now() + SECONDS * 1000, [], []];
    const searches = isBusy
      ? [
          ...Array.from({ length: COMPUTER_GAMES }, () => keepComputerBusy(url, deadline, waits)),
          keepAnalystBusy(url, deadline),
          keepAnalystBusy(url, deadline),
        ]
      : [];
    await Promise.all([
      ...searches,
      ...clients.map((client, index) => playUntil(deadline, client, 1 + index, latencies)),
    ]);
    const times = [0.5, 0.99].map((share) => percentile(latencies, share).toFixed(1));
    return [name, whole(latencies.length / SECONDS), ...times, isBusy ? whole(Math.max(...waits)) : ''];
  }

  await measure('To warm up', false);
  const rows = [await measure('Idle', false), await measure('All busy', true)];
  console.log(table(['Workers', 'moves/s', 'p50 ms', 'p99 ms', 'slowest computer move, ms'], rows));
});
