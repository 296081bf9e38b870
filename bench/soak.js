// See docs/performance.md for the method.
import { setTimeout as sleep } from 'node:timers/promises';
import { connectClients, playUntil } from './load.js';
import { createDatabase, FOURFOLD, startProcess, withPostgres } from './machine.js';
import { median, table, whole } from './report.js';

const MINUTES = 5;
const CLIENTS = 64;

async function sample({ url, usage }, moves) {
  const rows = [];

  for (let minute = 1; minute <= MINUTES; minute++) {
    const [start, movesBefore, samples] = [performance.now(), moves.length, []];
    while (performance.now() < start + 60_000) {
      await sleep(1000);
      const { projections } = await (await fetch(`${url}/health/ready`)).json();
      samples.push({ lag: Math.max(...projections.map(({ lag }) => lag)), ...(await usage()) });
    }
    const all = (figure) => samples.map((taken) => taken[figure]);
    const rate = (1000 * (moves.length - movesBefore)) / (performance.now() - start);
    rows.push(
      [
        minute,
        rate,
        median(all('residentMb')),
        Math.max(...all('residentMb')),
        Math.min(...all('heapMb')),
        Math.max(...all('lag')),
      ].map(whole),
    );
  }
  return rows;
}

await withPostgres(async (postgres) => {
  const server = await startProcess(FOURFOLD, await createDatabase(postgres));
  const clients = await connectClients(server.url, CLIENTS);
  const [deadline, moves] = [performance.now() + MINUTES * 61_000, []];

  const [rows] = await Promise.all([
    sample(server, moves),
    ...clients.map((client, index) => playUntil(deadline, client, 1 + index, moves)),
  ]);
  console.log(
    table(['Minute', 'moves/s', 'resident MB', 'at most', 'least heap MB', 'most lag, events'], rows),
  );
});
