// See docs/performance.md for the method.

import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'undici';
import { connectClients, playUntil } from './load.js';
import {
  createDatabase,
  FOURFOLD,
  startProcess,
  temporaryFolder,
  untilProjected,
  withPostgres,
} from './machine.js';
import { median, table, whole } from './report.js';

const SECONDS = 5;
const READERS = 8;
const [ACCOUNTS, INVITATIONS_EACH] = [52, 1000];
const LARGEST = { columns: 100, rows: 100, connect: 100 };

/** Columns are filled one by one, which completes no line of this length before the last of them. */
async function playLongGame({ post, tokens }) {
  const { id } = await post('/v1/games', tokens[0], LARGEST);
  await post(`/v1/games/${id}/join`, tokens[1], {});
  for (let move = 0; move < 9900; move++)
    await post(`/v1/games/${id}/moves`, tokens[move % 2], { column: 1 + Math.floor(move / 100) });
  return id;
}

async function invite(url, opponent) {
  const inviting = (await connectClients(url, ACCOUNTS)).map(async ({ post, tokens }) => {
    for (let count = 0; count < INVITATIONS_EACH; count++)
      await post('/v1/games', tokens[0], { ...LARGEST, opponent });
  });
  await Promise.all(inviting);
}

/** Reads a route again and again, as fast as it comes. A stream counts as read once it has sent its `last` text. */
async function keepReading(url, { path, headers, last }, deadline) {
  let bytes = 0;
  const connection = new Client(url);
  while (performance.now() < deadline) {
    const { statusCode, body } = await connection.request({ method: 'GET', path, headers });
    if (statusCode !== 200) throw new Error(`${path} answered ${statusCode}.`);
    for await (const chunk of body) {
      bytes += chunk.length;
      if (last && chunk.includes(last)) break;
    }
  }
  await connection.destroy();
  return bytes;
}

async function measureOn(name, environment, databaseUrl) {
  const start = () =>
    startProcess({ ...FOURFOLD, environment: { ...FOURFOLD.environment, ...environment } }, databaseUrl);
  const filling = await start();
  const [player] = await connectClients(filling.url, 1);
  const invited = await player.post('/v1/players', '', { name: 'Invited' });
  const [long, small] = [
    await playLongGame(player),
    (await player.post('/v1/games', player.tokens[0], {})).id,
  ];
  await invite(filling.url, invited.id);
  await untilProjected(filling.url);
  await filling.stop();

  const uses = [
    [
      'Opening 52,000 invitations',
      1,
      { path: '/v1/me/stream', headers: { authorization: `Bearer ${invited.token}` }, last: '\nid: ' },
    ],
    ['Replaying 9,900 moves', READERS, { path: `/v1/games/${long}/replay` }],
    ['Streaming 9,900 moves', READERS, { path: `/v1/games/${long}/stream?after=0`, last: 'id: 9902\n' }],
  ];
  const rows = [];
  for (const [use, readers, route] of uses) {
    const { url, usage, stop } = await start();
    const [bystander] = await connectClients(url, 1);

    async function beside(read) {
      const [deadline, latencies] = [performance.now() + SECONDS * 1000, []];
      let [isReading, peakMb] = [true, 0];
      const reading = Promise.all(Array.from({ length: readers }, () => keepReading(url, read, deadline)));
      const watching = (async () => {
        for (; isReading; await sleep(100)) peakMb = Math.max(peakMb, (await usage()).residentMb);
      })();
      await Promise.all([
        reading.finally(() => (isReading = false)),
        watching,
        playUntil(deadline, bystander, 1, latencies),
      ]);
      return { medianMs: median(latencies), peakMb };
    }
    const usual = await beside({ path: `/v1/games/${small}` });
    const heavy = await beside(route);
    await stop();

    const times = [usual.medianMs, heavy.medianMs, heavy.medianMs / usual.medianMs].map((figure) =>
      figure.toFixed(1),
    );
    rows.push([`${name}: ${use}`, ...times, whole(heavy.peakMb - usual.peakMb)]);
  }
  return rows;
}

await withPostgres(async (postgres) => {
  const rows = [
    ...(await measureOn('Postgres', {}, await createDatabase(postgres))),
    ...(await measureOn('Embedded', { FOURFOLD_DATA_DIR: temporaryFolder() })),
  ];
  console.log(table(['A bystander’s move', 'usual ms', 'beside it ms', 'ratio', 'growth MB'], rows));
});
