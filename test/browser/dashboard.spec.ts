import { beforeAll, expect, it } from '@jest/globals';
import { appendTo, range } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService } from '../support/service.js';
import { inspect, visit } from './browser.js';

let service, url, lukasz, ranked;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
  lukasz = await service.register('Łukasz Świątek');
  for (let rounds = 0; rounds < 10; rounds++)
    await Promise.all(
      range(1, 5).map(async () =>
        service.play(lukasz, await service.register(), FIRST_WINS, rounds ? {} : { columns: 8, rows: 7 }),
      ),
    );
  ranked = (await service.anyone.ranking({ limit: 60 })).items.map(({ player }) => player.name);
});

const lists = (page, from, to) =>
  eventually(async () =>
    expect(await page.getByRole('table', { name: 'Ranking' }).getByRole('link').allInnerTexts()).toEqual(
      ranked.slice(from, to),
    ),
  );

it('the ranking finds a player by part of a name, and is paged both ways from there', async () => {
  const page = await visit(`${url}/#/ranking`);
  await page.choose('Next');
  await lists(page, 15, 30);

  await page.enter('Find a player', ranked[35]);
  await page.choose('Find');

  await lists(page, 28, 43);
  await page.choose('Previous');
  await lists(page, 13, 28);
  await page.choose('Next');
  await lists(page, 28, 43);
  await page.choose('To the top');
  await lists(page, 0, 15);

  await page.enter('Find a player', 'lukasz swi');
  const suggestion = page
    .getByRole('list', { name: 'Suggestions' })
    .getByRole('button', { name: 'Łukasz Świątek' });
  await suggestion.waitFor();
  await inspect(page, 'suggestions');
  await suggestion.click();
  await page.locator('tr[aria-current]').getByText('Łukasz').waitFor();
});

it('a filter that fails shows no rows of the last, even while it is tried again, and a reversed period says so', async () => {
  const page = await visit(`${url}/#/ranking`);
  await lists(page, 0, 15);
  await page.route('**/v1/rankings?*board=8x7x4*', (route) => route.abort());

  await page.getByLabel('Board').selectOption('8x7x4');

  await page.sees('The server cannot be reached.');
  expect(await page.getByRole('table', { name: 'Ranking' }).count()).toBe(0);
  await new Promise((resolve) => page.route('**/v1/rankings?*board=8x7x4*', resolve));
  await page.lacks('The server cannot be reached.');
  expect(await page.getByRole('table', { name: 'Ranking' }).count()).toBe(0);
  await page.goto(`${url}/#/ranking?period=dates&from=2026-03-02&until=2026-03-01`);
  await page.sees('The first day is after the last');
});

it('a player’s page opens by their name, and follows a void and its undoing', async () => {
  const page = await visit(`${url}/#/players/Łukasz Świątek`);
  await page.sees('50–0–0');
  const [{ id }] = (await lukasz.games({ player: lukasz.id })).items;

  await service.admin.voidGame(id, 'mistake');
  await page.sees('49–0–0');
  await page.sees('Voided');
  await service.admin.unvoidGame(id);

  await page.sees('50–0–0');
  await page.lacks('Voided');
});

it('Watch leads to every live game', async () => {
  const [oldest, other] = [await service.register('Oldest'), await service.register()];
  await service.play(oldest, other);
  for (let games = 0; games < 12; games++) await service.play(lukasz, other);
  const page = await visit(`${url}/#/watch`);

  await page.locator('.card', { hasText: 'Live now' }).getByRole('button', { name: 'Next' }).click();

  await page.sees('Oldest');
});

it('a halted ranking says that it is out of date', async () => {
  const before = await startService();
  const players = [await before.register(), await before.register()];
  const { id } = await before.play(...players, FIRST_WINS);
  const halted = await before.restart(({ writer }) =>
    writer.append(appendTo(`game-${id}`, 10, [{ type: 'GameWon', data: { rated: true } }])),
  );

  const page = await visit(`${halted.url}/#/ranking`);

  await page.sees('This is out of date: it lacks the last 1 event.');
  await inspect(page, 'ranking-stale');
});

it('the ranking of Today moves on at midnight in its zone', async () => {
  const page = await visit(url);
  await page.clock.install({ time: new Date('2020-03-12T23:58:00+09:00') });
  await page.goto(`${url}/?#/ranking?period=1&tz=Asia/Tokyo`);
  await page.sees(ranked[0]);

  const asked = page.waitForRequest(/v1\/rankings\?.*from=2020-03-13/);
  await page.clock.fastForward('03:00');

  expect(new URL((await asked).url()).searchParams.get('tz')).toBe('Asia/Tokyo');
});
