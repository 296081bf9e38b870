import { beforeAll, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { playAt } from '../support/dated-games.js';
import { eventually } from '../support/eventually.js';
import { seedPlayers } from '../support/seed-games.js';
import { startService } from '../support/service.js';
import { inspect, signedIn, visit } from './browser.js';

const WARSAW = { timezoneId: 'Europe/Warsaw' };
let service, url, ola, jan, ewa, crowd;

beforeAll(async () => {
  service = await (
    await startService()
  ).restart(async (store) => {
    [ola, jan, ewa, ...crowd] = await seedPlayers(store, 3 + 240);
    const play = (time, players, board) => playAt(store.writer, `2026-${time}:00`, players, undefined, board);
    await play('03-01T12:00+01', [jan, ola]);
    for (const time of ['03-12T23:50+01', '03-13T00:20+01', '03-13T00:45+01']) await play(time, [ola, jan]);
    await play('03-29T23:59+02', [ewa, jan], { columns: 8, rows: 7 });
    await play('03-30T00:00+02', [ewa, jan]);
    for (let pair = 0; pair < 240; pair += 2) await play('04-10T12:00+02', crowd.slice(pair, pair + 2));
    for (let round = 0; round < 12; round++)
      for (const players of [
        [ola, jan],
        [jan, ola],
      ])
        await play('04-20T12:00+02', players);
    for (let pair = 0; pair < 240; pair += 24)
      await play('04-20T13:00+02', [crowd[pair + 1], crowd[pair + 2]]);
  });
  ({ url } = service);
  for (const [name, id] of Object.entries({ Ola: ola, Jan: jan, Ewa: ewa }))
    await service.admin.renamePlayer(id, name);
}, 60_000);

/** Each row's movement as a screen reader hears it, its name, and its points. */
const rowsOf = (page) =>
  page
    .getByRole('table', { name: 'Ranking' })
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map(({ cells: [, week, player, points] }) =>
        [week.querySelector('.sr-only') ?? week, player, points]
          .map((cell) => cell.textContent.trim())
          .join(', '),
      ),
    );
const shows = (page, rows) => eventually(async () => expect(await rowsOf(page)).toEqual(rows));

async function csvOf(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.choose('Download CSV')]);
  const lines = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\r\n');
  return lines.slice(1).map((line) => line.split(',').slice(2, 4).join(' '));
}

it('days are the browser’s, and a link keeps its sender’s', async () => {
  const page = await visit(`${url}/#/ranking?period=dates&from=2026-03-12&until=2026-03-12`, WARSAW);
  await shows(page, ['no change, Ola, 3', 'no change, Jan, 0']);
  await page.enter('Last day', '2026-03-13');
  await page.enter('First day', '2026-03-13');
  await shows(page, ['no change, Ola, 6', 'no change, Jan, 0']);

  const abroad = await visit(page.url(), { timezoneId: 'America/New_York' });

  await abroad.sees('Days are in this link’s time zone, Europe/Warsaw.');
  await shows(abroad, ['no change, Ola, 6', 'no change, Jan, 0']);
  expect(await csvOf(abroad)).toEqual(['Ola 6', 'Jan 0']);
  await abroad.getByText('Games per day as a table').click();
  await abroad.getByRole('row', { name: '13 Mar 2' }).waitFor();
  await abroad.choose('Use my time zone');
  await abroad.sees('Nobody was ranked here then');
});

it('looks back to the end of a day, also one of 23 hours, and without the week before if that fails', async () => {
  const page = await visit(`${url}/#/ranking`, WARSAW);

  await page.enter('Look back to', '2026-03-13');

  await page.sees('the games played by the end of 13 March 2026 (Europe/Warsaw)');
  await shows(page, ['up 1 place, Ola, 9', 'down 1 place, Jan, 3']);
  await page.route('**/v1/rankings?*to=2026-03-23*', (route) => route.abort());
  await page.enter('Look back to', '2026-03-29');
  await page.sees('The ranking of a week before cannot be read');
  expect((await rowsOf(page)).toSorted()).toEqual([', Ewa, 3', ', Jan, 3', ', Ola, 9']);
  await page.unrouteAll();
  await page.choose('Read it again');
  await eventually(async () => expect(await rowsOf(page)).toContain('new, Ewa, 3'));
});

it('movement is right far down a long ranking', async () => {
  const read = async (request) => (await service.anyone.ranking({ limit: 500, ...request })).items;
  const [then, now] = [await read({ asOf: '2026-04-14' }), await read({ asOf: '2026-04-21' })];
  const expected = now.map(({ player: { id, name }, rank, points }) => {
    const gain = then.find(({ player }) => player.id === id).rank - rank;
    const places = `${Math.abs(gain)} place${Math.abs(gain) === 1 ? '' : 's'}`;
    return `${gain === 0 ? 'no change' : `${gain > 0 ? 'up' : 'down'} ${places}`}, ${name}, ${points}`;
  });

  const page = await visit(`${url}/#/ranking?on=2026-04-20&around=${now[205].player.id}`);

  await shows(page, expected.slice(198, 213));
  await page.choose('Next');
  await shows(page, expected.slice(213, 228));
});

it('a season takes the place of a board that is not its own', async () => {
  const season = {
    name: '<b>March</b>',
    from: '2026-03-01',
    to: '2026-03-30',
    tz: 'Europe/Warsaw',
    board: '8x7x4',
  };
  const { id } = await service.admin.createSeason(season);
  const page = await visit(`${url}/#/ranking?board=7x6x4`);

  await page.getByLabel('Season').selectOption(id);

  await page.sees('<b>March</b>: 1 March 2026 to 29 March 2026 (Europe/Warsaw) · 8 × 7, 4 in a line');
  await shows(page, ['no change, Ewa, 3', 'no change, Jan, 0']);
});

it('by rating it lists the established, tells a provisional player why, and marks the suspended', async () => {
  await service.admin.suspend(jan);
  const page = await signedIn(url, await service.admin.replaceToken(ewa));
  await page.goto(`${url}/#/ranking?sort=rating&tz=Asia/Tokyo&on=2026-04-20`);

  await page.sees('2 players');
  await page.sees(/You are not listed, because your rating of .* was still provisional/);
  expect((await csvOf(page)).map((line) => line.split(' ')[0]).toSorted()).toEqual(['Jan', 'Ola']);
  await page.choose('Back to today');
  await page.getByRole('row', { name: /Jan Suspended/ }).waitFor();
  await inspect(page, 'ranking-established');
  await page.choose('Show me anyway');
  await page.locator('tr[aria-current]').getByText('Ewa').waitFor();
  expect([await page.getByLabel('Include provisional').isChecked(), (await csvOf(page)).length]).toEqual([
    true,
    243,
  ]);

  await page.goto(`${url}/#/ranking?sort=rating&on=2026-03-13`);
  await page.sees('No rating here is established');
  expect(await csvOf(page)).toEqual(['Ola 9', 'Jan 3']);
  await page.follow('Jan');
  await page.sees('They keep their place, and cannot play.');
});

it('looks back to the games played by a day, also those entered later, or else to what was published', async () => {
  const club = await startService();
  await club.admin.enrol(['Ann', 'Bob']);
  await club.admin.recordGame({
    first: 'Ann',
    second: 'Bob',
    moves: [1, 2, 1, 2, 1, 2, 1],
    playedAt: '2025-12-10',
  });
  const page = await visit(`${club.url}/#/ranking?on=2025-12-20`);

  await shows(page, ['no change, Ann, 3', 'no change, Bob, 0']);
  await page.sees('Games per day');
  await page.getByLabel('As it was published then').check();

  await page.sees('Nobody was ranked here then');
  await page.sees('It leaves out games that were entered later');
  await page.lacks('Games per day');
  await inspect(page, 'ranking-as-published');
});
