// See docs/performance.md for the method.

import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Client } from 'undici';
import { connectClient } from './load.js';
import {
  createDatabase,
  FOURFOLD,
  startProcess,
  temporaryFolder,
  untilProjected,
  withPostgres,
} from './machine.js';
import { median, medianMs, table, whole } from './report.js';
import { fillYear, YEAR_MS } from './year-store.js';

const SECONDS = 5;
const READS = 21;
/** Longer than the embedded database goes between looks at what needs a vacuum. */
const SETTLE_MS = 16_000;
const ZONES = ['Europe/Warsaw', 'Asia/Kolkata', 'America/New_York', 'UTC'];
const ADMIN = FOURFOLD.environment.FOURFOLD_ADMIN_TOKEN;

const { values: flags } = parseArgs({
  options: {
    games: { type: 'string', default: '200000' },
    database: { type: 'string', multiple: true, default: ['postgres', 'embedded'] },
  },
});
const SIZES = [Number(flags.games) / 10, Number(flags.games)];
if (!(SIZES[0] % 200 === 0 && SIZES[0] > 0)) throw new Error('--games takes a multiple of 2000.');

const now = Date.now();
const monthsAgo = (months, ms = 0) => new Date(now - (months * YEAR_MS) / 12 + ms).toISOString();

/** The path for one of four pollers. Another `turn` is a question that has not been asked before. */
const READINGS = {
  'All time': (poller) => `/v1/rankings?limit=${50 - poller}`,
  Board: (poller) =>
    `/v1/rankings?board=${poller % 2 ? '8x7x4' : '7x6x4'}&sort=${poller < 2 ? 'points' : 'rating'}`,
  Stats: (poller) => `/v1/stats?tz=${ZONES[poller]}`,
  Month: (poller, turn = 0) =>
    `/v1/rankings?from=${monthsAgo(poller + 1, turn)}&to=${monthsAgo(poller - 0.01)}`,
  asOf: (poller, turn = 0) => `/v1/rankings?asOf=${monthsAgo(poller + 1, -turn * 3_600_000)}`,
};

async function timed(call) {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

/** Seven moves, so that results keep coming. */
async function playGame({ post, tokens }, latencies = []) {
  const { id } = await post('/v1/games', tokens[0], {});
  await post(`/v1/games/${id}/join`, tokens[1], {});
  for (const [turn, column] of [1, 2, 1, 2, 1, 2, 1].entries())
    latencies.push(await timed(() => post(`/v1/games/${id}/moves`, tokens[turn % 2], { column })));
  return id;
}

async function movesDuring(work, player) {
  const latencies = [];
  let isDone = false;
  const playing = (async () => {
    while (!isDone) await playGame(player, latencies);
  })();
  await Promise.all([work().finally(() => (isDone = true)), playing]);
  return latencies;
}

async function poll(url, pathAt, deadline) {
  const connection = new Client(url);
  for (let turn = 100; performance.now() < deadline; turn++) {
    const { statusCode, body } = await connection.request({ method: 'GET', path: pathAt(turn) });
    const text = await body.text();
    if (statusCode !== 200) throw new Error(`${pathAt(turn)} answered ${statusCode}: ${text}`);
  }
  await connection.close();
}

async function timeReads(url, player, figures) {
  const game = await playGame(player);
  figures['A game'] = await medianMs(() => player.get(`/v1/games/${game}`), 5 * READS);

  for (const [name, pathOf] of Object.entries(READINGS).slice(1)) {
    const isPerQuestion = pathOf(0, 1) !== pathOf(0);
    const read = (turn) => timed(() => player.get(pathOf(0, turn)));
    figures[`${name}, first read`] = await read();

    const times = [];
    for (let turn = 1; turn <= READS; turn++) {
      await playGame(player);
      await player.get('/v1/rankings?limit=1');
      await untilProjected(url);
      times.push(await read(turn));
    }
    figures[`${name}, ${isPerQuestion ? 'not asked before' : 'after a result'}`] = median(times);
    figures[`${name}, again`] = await medianMs(() => player.get(pathOf(0)), 5 * READS);
  }
}

async function timeMoves(url, player, figures) {
  for (const [name, pathOf] of Object.entries(READINGS)) {
    const deadline = performance.now() + SECONDS * 1000;
    const polling = () =>
      Promise.all([0, 1, 2, 3].map((poller) => poll(url, (turn) => pathOf(poller, turn), deadline)));
    figures[`Move beside ${name}`] = median(await movesDuring(polling, player));
  }
}

function timeRebuild(url, player) {
  const isLive = async () =>
    (await player.get('/health/ready')).projections.some(
      ({ name, state }) => name === 'rankings' && state === 'live',
    );
  const headers = { authorization: `Bearer ${ADMIN}` };
  return timed(async () => {
    const { ok } = await fetch(`${url}/v1/admin/projections/rankings/rebuild`, { method: 'POST', headers });
    if (!ok) throw new Error('The rebuild was refused.');
    while (!(await isLive())) await sleep(100);
  });
}

async function timeVoids(url, player, oldGames, figures) {
  async function voidAll() {
    for (const id of oldGames) await player.post(`/v1/admin/games/${id}/void`, ADMIN, { reason: 'other' });
    const rankings = async () =>
      (await player.get('/health/ready')).projections.find(({ name }) => name === 'rankings');
    const { position, lag } = await rankings();
    while ((await rankings()).position < position + lag) await sleep(50);
  }

  figures['Slowest move during the voids'] = Math.max(
    ...(await movesDuring(voidAll, await connectClient(url))),
  );
}

async function untilReacted(url) {
  while ((await (await fetch(`${url}/health/ready`)).json()).reactors.some(({ lag }) => lag > 0))
    await sleep(200);
}

async function measure(location, games) {
  const oldGames = await fillYear(location, games);
  const environment = { ...FOURFOLD.environment, FOURFOLD_DATA_DIR: location.directory };
  const { url, stop } = await startProcess({ ...FOURFOLD, environment }, location.url);
  await untilProjected(url);
  await untilReacted(url);

  const [player, figures] = [await connectClient(url), {}];
  const rebuildMs = await timeRebuild(url, player);
  // The old rows are deleted meanwhile.
  await sleep(SETTLE_MS + rebuildMs / 3);

  await timeReads(url, player, figures);
  await timeMoves(url, player, figures);
  await timeVoids(url, player, oldGames, figures);
  figures['Rebuild before the voids'] = rebuildMs;
  figures['Rebuild after the voids'] = await timeRebuild(url, player);
  await stop();
  return figures;
}

/** What a figure is held against, at its own size. */
function baselineOf(name) {
  if (name.endsWith('again')) return 'A game';
  if (name.startsWith('Move beside')) return 'Move beside All time';
  return name === 'Rebuild after the voids' ? 'Rebuild before the voids' : undefined;
}

await withPostgres(async (postgres) => {
  for (const database of flags.database) {
    const bySize = [];
    for (const games of SIZES) {
      const location =
        database === 'embedded'
          ? { directory: temporaryFolder() }
          : { url: await createDatabase(postgres), poolSize: 1 };
      bySize.push(await measure(location, games));
    }

    const rows = Object.keys(bySize[0]).map((name) => [
      name,
      ...[bySize[0][name], bySize[1][name], bySize[1][name] / bySize[0][name]].map((figure) =>
        figure.toFixed(1),
      ),
      ...bySize.map((figures) =>
        baselineOf(name) ? (figures[name] / figures[baselineOf(name)]).toFixed(1) : '',
      ),
    ]);
    const headings = (what) => SIZES.map((size) => `${what}, ${whole(size)}`);
    console.log(table([database, ...headings('ms'), 'growth', ...headings('x baseline')], rows));
  }
});
