// See docs/performance.md for the method.

import { parseArgs } from 'node:util';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { launchChromium } from '../test/support/chromium.js';
import { writeGames } from './games-file.js';
import {
  atEnd,
  createDatabase,
  FOURFOLD,
  runNode,
  startProcess,
  temporaryFolder,
  withPostgres,
} from './machine.js';
import { median, table, whole } from './report.js';
import { buildsAgainst } from './rival-build.js';

// A commit is built without its web app, so the rival is a built checkout.
const { values: flags } = parseArgs({
  options: { against: { type: 'string' }, games: { type: 'string', default: '1000' } },
});

/** Lighthouse's slow phone. */
const NETWORK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 };
const SLOWDOWN = 4;
const ROUNDS = 5;

async function clubOf(build, databaseUrl, sheet) {
  const { url } = await startProcess(build, databaseUrl);
  const environment = { ...FOURFOLD.environment, FOURFOLD_URL: url, FOURFOLD_DATA_DIR: temporaryFolder() };
  await runNode([build.command[0], 'record', sheet, '--enrol'], environment).ended();
  const [game] = (await new FourfoldClient({ url }).games({ limit: 1 })).items;
  return {
    Play: [`${url}/`, 'text=Quick match'],
    'A game': [`${url}/#/games/${game.id}`, '.board .disc'],
    Ranking: [`${url}/#/ranking`, 'tbody tr'],
    'A player': [`${url}/#/players/${game.players.red.id}`, '.figures dd'],
  };
}

async function firstVisit(browser, [url, content]) {
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', NETWORK);
  await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  let bytes = 0;
  session.on('Network.loadingFinished', ({ encodedDataLength }) => (bytes += encodedDataLength));

  const start = performance.now();
  await page.goto(url, { waitUntil: 'commit' });
  await page.waitForSelector(content);
  const result = { ms: performance.now() - start, kilobytes: bytes / 1000 };
  await page.close();
  return result;
}

await withPostgres(async (postgres) => {
  const builds = flags.against ? buildsAgainst(flags.against) : [FOURFOLD];
  const sheet = writeGames(Number(flags.games));
  const clubs = [];
  for (const build of builds) clubs.push(await clubOf(build, await createDatabase(postgres), sheet));
  const browser = await launchChromium();
  atEnd(() => browser.close());

  const rows = [];
  for (const name of Object.keys(clubs[0])) {
    const visits = clubs.map(() => []);
    for (let round = 0; round < ROUNDS; round++)
      for (const [side, club] of clubs.entries()) visits[side].push(await firstVisit(browser, club[name]));
    const figures = visits.flatMap((side) =>
      ['ms', 'kilobytes'].map((unit) => median(side.map((visit) => visit[unit]))),
    );
    rows.push([name, ...figures.map(whole)]);
  }
  console.log(table(['A first visit', ...builds.flatMap(({ name }) => [`${name}, ms`, 'KB'])], rows));
});
