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

const SECONDS = 3;
const READS = 21;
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
async function playGame({ post, tokens }, latencies = [], { pauseMs, ...terms } = {}) {
  const { id } = await post('/v1/games', tokens[0], terms);
  await post(`/v1/games/${id}/join`, tokens[1], {});
  for (const [turn, column] of [1, 2, 1, 2, 1, 2, 1].entries()) {
    latencies.push(await timed(() => post(`/v1/games/${id}/moves`, tokens[turn % 2], { column })));
    if (pauseMs) await sleep(pauseMs);
  }
  return id;
}

async function movesDuring(work, player, terms) {
  const latencies = [];
  let isDone = false;
  const playing = (async () => {
    while (!isDone) await playGame(player, latencies, terms);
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
  figures['A ranking, after a start'] = await timed(() => player.get('/v1/rankings'));
  const game = await playGame(player);
  figures['A game'] = await medianMs(() => player.get(`/v1/games/${game}`), 5 * READS);

  for (const [name, pathOf] of Object.entries(READINGS)) {
    const isPerQuestion = pathOf(0, 1) !== pathOf(0);
    const read = (turn) => timed(() => player.get(pathOf(0, turn)));
    figures[`${name}, first read`] = await read();

    const times = [];
    for (let turn = 1; turn <= READS; turn++) {
      await playGame(player);
      await player.get('/v1/rankings?limit=1');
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

/** Resolves with the milliseconds until the ranking is right, and then until the SQL views are. */
async function timeChange(url, player, change) {
  const gamesRanked = async () =>
    (await player.get('/v1/boards')).items.reduce((sum, { games }) => sum + games, 0);
  const before = await gamesRanked();
  const added = await change();
  const start = performance.now();
  const { items } = await player.get('/v1/rankings?sort=rating');
  const rankingMs = performance.now() - start;
  if (items.length === 0 || (await gamesRanked()) !== before + added)
    throw new Error('The ranking is wrong.');
  // The lag includes the views. A read brings the projection itself up to the bystander's last move.
  const rankingsLag = async () =>
    (await player.get('/health/ready')).projections.find(({ name }) => name === 'rankings').lag;
  do await sleep(100).then(() => player.get('/v1/rankings?limit=1'));
  while ((await rankingsLag()) > 0);
  return [rankingMs, performance.now() - start];
}

async function timeCorrections(url, player, [oldest, ...oldGames], figures) {
  async function voidAll(ids) {
    for (const id of ids) await player.post(`/v1/admin/games/${id}/void`, ADMIN, { reason: 'other' });
    return -ids.length;
  }
  async function enterLate() {
    const [first, second] = (await player.get('/v1/rankings')).items.map((standing) => standing.player.id);
    for (let entered = 0; entered < 1000; entered += 200) {
      const games = Array.from({ length: 200 }, (_, index) => ({
        reference: `late-${entered + index}`,
        first,
        second,
        moves: [1, 2, 1, 2, 1, 2, 1],
        playedAt: monthsAgo(12, -60_000 * (entered + index)),
      }));
      await player.post('/v1/admin/games/batch', ADMIN, { games });
    }
    return 1000;
  }
  const changes = {
    'The oldest game voided': () => voidAll([oldest]),
    '20 old games voided': () => voidAll(oldGames),
    '1,000 old games entered': enterLate,
  };

  const bystander = await connectClient(url);
  for (const [name, change] of Object.entries(changes)) {
    const timing = async () =>
      ([figures[`${name}, ranking`], figures[`${name}, SQL`]] = await timeChange(url, player, change));
    const moves = await movesDuring(timing, bystander, { rated: false, pauseMs: 50 });
    figures[`${name}, slowest move`] = moves.reduce((a, b) => Math.max(a, b));
  }
}

async function untilReacted(url) {
  while ((await (await fetch(`${url}/health/ready`)).json()).reactors.some(({ lag }) => lag > 0))
    await sleep(200);
}

async function measure(location, games) {
  const oldGames = await fillYear(location, games);
  const environment = { ...FOURFOLD.environment, FOURFOLD_DATA_DIR: location.directory };
  const start = () => startProcess({ ...FOURFOLD, environment }, location.url);
  let { url, stop } = await start();
  await untilProjected(url);
  await untilReacted(url);

  const figures = {};
  let player = await connectClient(url);
  const rebuildMs = await timeRebuild(url, player);
  // A fresh process, so that its first read has everything to load.
  await untilProjected(url);
  await stop();
  const fresh = await start();
  ({ url, stop } = fresh);
  player = await connectClient(url);

  await timeReads(url, player, figures);
  await timeMoves(url, player, figures);
  await untilProjected(url);
  await timeCorrections(url, player, oldGames, figures);
  figures['Memory, MB'] = (await fresh.usage()).residentMb;
  figures['Rebuild'] = rebuildMs;
  await stop();
  return figures;
}

/** What a figure is held against, at its own size. */
function baselineOf(name) {
  if (name.endsWith('again')) return 'A game';
  if (name.startsWith('Move beside')) return 'Move beside All time';
  return name.endsWith(', ranking') ? 'The oldest game voided, ranking' : undefined;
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
