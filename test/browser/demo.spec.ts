import { beforeAll, expect, it } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { FourfoldClient } from '#client';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { fourfold } from '../support/processes.js';
import { inspect, signedIn, unlockAdmin, visit } from './browser.js';
import { IS_POSIX } from '../support/platform.js';

const [ownData, scratch] = [temporaryDirectory(), temporaryDirectory()];

let demo, url, adminToken, service;

beforeAll(async () => {
  demo = fourfold(['demo'], {
    FOURFOLD_DATA_DIR: ownData,
    DATABASE_URL: 'not to be touched',
    TMPDIR: scratch,
  });
  [, url, adminToken] = await demo.prints(/serving at (\S+)[^]*Admin token +(\S+)\n/);
  service = new FourfoldClient({ url });
}, 300_000);

/** The best of those who are not in the running tournament: an entrant is taken from any page to each new game. */
async function playerAtLeisure() {
  const [{ id }] = (await service.tournaments({ status: 'running' })).items;
  const entrants = (await service.standings(id)).items.map(({ player }) => player.id);
  return (await service.ranking()).items.find(({ player }) => !entrants.includes(player.id)).player;
}

/** Whether the library has drawn anything on each. */
const chartsDrawn = (page, count) =>
  eventually(async () =>
    expect(
      await page
        .locator('canvas')
        .evaluateAll((all) =>
          all.map((canvas) =>
            canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
          ),
        ),
    ).toEqual(Array(count).fill(true)),
  );

it('the demo has a month of games', async () => {
  const { days } = await service.report();

  expect(days.filter(({ games }) => games > 0).length).toBeGreaterThan(25);
  expect(days.reduce((sum, { games }) => sum + games, 0)).toBeGreaterThanOrEqual(400);
});

it('the demo has a finished tournament, and a running one whose games move', async () => {
  const { items } = await service.tournaments();
  expect(items).toMatchObject([
    { name: 'Club Swiss', status: 'running', entries: 12, rounds: 7 },
    { name: 'Club Championship', status: 'finished', entries: 6, round: 5 },
  ]);
  const [running, finished] = items;
  const played = async ({ id }) => (await service.standings(id)).items.map(({ played }) => played);
  const discs = async () =>
    (await service.games({ tournament: running.id })).items.flatMap(({ moves }) => moves).length;

  expect(await played(finished)).toEqual(Array(6).fill(5));
  expect(Math.min(...(await played(running)))).toBeGreaterThanOrEqual(2);
  for (const { id } of items)
    expect((await service.pairings(id)).items.filter(({ forfeit }) => forfeit)).toEqual([]);
  const before = await discs();
  await eventually(async () => expect(await discs()).toBeGreaterThan(before));
});

it('the pages for players pass inspection', async () => {
  const page = await visit(url);
  await inspect(page, 'play');
  await page.getByRole('link', { name: 'Watch' }).click();
  await page.sees('Live now');
  await inspect(page, 'watch');
  await page
    .getByRole('link', { name: /Won by/ })
    .first()
    .click();
  await inspect(page, 'game-over');
  await page.getByRole('link', { name: 'Sign in' }).click();
  await inspect(page, 'sign-in');

  const players = [await service.register('Ola'), await service.register('Łukasz')];
  const [ola, lukasz] = players.map(({ token }) => service.withToken(token));
  const { id } = await lukasz.joinGame(
    (await ola.createGame({ rated: false, clock: { initialSeconds: 180, incrementSeconds: 2 } })).id,
  );
  for (const [turn, column] of [4, 4, 3, 5, 5, 3, 4, 2, 5, 6, 3, 4].entries())
    await [ola, lukasz][turn % 2].dropDisc(id, column);
  await lukasz.draw(id, 'offer');
  const own = await signedIn(url, players[0]);
  await inspect(own, 'account');
  await own.getByRole('link', { name: 'Play', exact: true }).click();
  await own.sees('Your move');
  await inspect(own, 'play-signed-in');
  await own.getByRole('link', { name: /Your move/ }).click();
  await inspect(own, 'game');
}, 180_000);

it('the dashboard sorts, filters, finds, charts and downloads', async () => {
  const me = await playerAtLeisure();
  const page = await signedIn(url, await service.asAdmin(adminToken).replaceToken(me.id));
  const names = () => page.getByRole('table', { name: 'Ranking' }).getByRole('link').allInnerTexts();
  const agreesWith = (request) =>
    eventually(async () =>
      expect(await names()).toEqual(
        (await service.ranking({ limit: 15, ...request })).items.map(({ player }) => player.name),
      ),
    );

  await page.getByRole('link', { name: 'Ranking' }).click();
  await agreesWith({});
  await chartsDrawn(page, 2);
  await inspect(page, 'ranking');
  await page.getByRole('radio', { name: 'Rating' }).check();
  await agreesWith({ sort: 'rating', provisional: false });
  await page.getByLabel('Include provisional ratings').check();
  await page.getByLabel('Board').selectOption('8x7x4');
  await agreesWith({ sort: 'rating', board: '8x7x4' });
  await page.getByLabel('Board').selectOption('');
  await page.getByLabel('Period').selectOption('7');
  const from = new Date(Date.now() - 6 * 86_400_000).toISOString().slice(0, 10);
  await agreesWith({ sort: 'rating', from });

  const [download] = await Promise.all([page.waitForEvent('download'), page.choose('Download CSV')]);
  const csv = readFileSync(await download.path(), 'utf8');
  expect([csv[0], csv.trim().split('\r\n').length]).toEqual([
    '\uFEFF',
    1 + (await service.ranking({ from })).total,
  ]);

  await page.getByLabel('Period').selectOption('');
  await page.choose('Find me');
  await agreesWith({ sort: 'rating', around: me.id });
  await page.locator('tr[aria-current]').getByRole('link', { name: me.name }).click();
  await page.getByRole('table', { name: 'Head to head' }).waitFor();
  await chartsDrawn(page, 1);
  await inspect(page, 'player');
}, 180_000);

it('the admin console audits, searches, verifies and rebuilds', async () => {
  const page = await visit(`${url}/#/admin`);
  await inspect(page, 'admin-locked');
  await unlockAdmin(page, adminToken);
  const tab = (name) => page.getByRole('navigation', { name: 'Admin' }).getByRole('link', { name }).click();
  await inspect(page, 'admin-games');

  await page
    .getByRole('link', { name: /Won by/ })
    .first()
    .click();
  await page.getByRole('button', { name: 'Show event 5', exact: true }).click();
  await page.sees('After event 5');
  expect(await page.locator('.board .disc').count()).toBe(3);
  await inspect(page, 'admin-audit');

  await tab('Log');
  await inspect(page, 'admin-log');
  await page.enter('Type', 'playerregistered');
  await page.choose('Search');
  await eventually(async () =>
    expect(new Set(await page.locator('td summary').allInnerTexts())).toEqual(new Set(['PlayerRegistered'])),
  );

  await tab('Players');
  await page.getByRole('button', { name: 'Manage' }).first().click();
  await inspect(page, 'admin-players');

  await tab('Health');
  await page.confirm('Rebuild games');
  await page.getByRole('progressbar', { name: 'Rebuilding games' }).waitFor();
  await page.sees('Rebuilt games from');
  await page.choose('Verify');
  await page.sees('All is sound');
  await inspect(page, 'admin-health');
}, 180_000);

it('the demo still has a running tournament after a visitor cancels it', async () => {
  const running = async () => (await service.tournaments({ status: 'running' })).items;
  const [{ id }] = await running();

  await service.asAdmin(adminToken).cancelTournament(id);

  await eventually(async () => expect(await running()).toMatchObject([{ name: 'Club Swiss 2' }]));
});

it('Ctrl-C deletes the demo’s store, and it has touched no other', async () => {
  expect(readdirSync(scratch)).toHaveLength(1);

  if (IS_POSIX) expect(await demo.kill('SIGINT')).toMatchObject({ code: 0, stderr: '' });

  expect([readdirSync(scratch), readdirSync(ownData)]).toEqual([[], []]);
});
