import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService } from '../support/service.js';
import { adminAt, inspect, rowsOf, visit } from './browser.js';

let service, url, ola, jan, ewa, small;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
  [ola, jan, ewa] = [
    await service.register('Ola'),
    await service.register('Jan'),
    await service.register('Ewa'),
  ];
  await service.admin.createGroup({ name: '10a', players: ['Ola', 'Jan'] });
  small = await service.admin.createGroup({ name: '7b', players: ['Ewa'] });
  await service.play(ola, jan, FIRST_WINS);
  await service.play(jan, ewa, FIRST_WINS);
});

const shows = (page, table, rows) =>
  eventually(async () =>
    expect((await rowsOf(page, table)).map((row) => row.split(/\s+/).join(' '))).toEqual(rows),
  );

it('the ranking is narrowed to a group, beside the groups against each other, which follow a result', async () => {
  const page = await visit(`${url}/#/ranking`);
  await shows(page, 'Groups', ['1 10a 3.00 2 6 3', '2 7b 0.00 1 0 1']);
  const choice = page.getByLabel('Group', { exact: true });
  expect(await choice.locator('option').allInnerTexts()).toEqual(['Everybody', '7b', '10a']);

  await choice.selectOption({ label: '10a' });
  await page.sees('2 players');
  await page.follow('7b');
  await shows(page, 'Ranking', [expect.stringMatching(/^1 .*Ewa 0 1 /)]);
  for (const opponent of [ola, jan]) await service.play(ewa, opponent, FIRST_WINS);

  await shows(page, 'Groups', ['1 7b 6.00 1 6 3', '2 10a 3.00 2 6 5']);
  expect(await page.locator('tr[aria-current]').innerText()).toContain('7b');
  await page.getByText('Show on another site').click();
  expect(await page.getByLabel('HTML for your page', { exact: true }).inputValue()).toContain(
    `group=${small.id}`,
  );
  await inspect(page, 'group-ranking');
});

it('a season is given its points and its group, after a mistake in the points', async () => {
  const page = await adminAt(url, 'seasons');
  await page.enter('Name', 'League');
  await page.enter('First day', '2020-01-01');
  await page.enter('Last day', '2099-12-31');
  await page.getByLabel('Group', { exact: true }).selectOption({ label: '10a' });
  await page.enter('Points for a win', '0.5');
  await page.choose('Create');
  await page.sees('A win must be worth at least a draw, and a draw at least a loss.');

  await page.enter('Points for a win', '1');
  await page.enter('For a draw', '0.5');
  await page.choose('Create');

  await page.sees('All boards · 10a · A win is 1 point and a draw 0.5');
  await inspect(page, 'season-points');
  await page.follow('League');
  await page.sees('A win is 1 point and a draw 0.5. It changes as games finish.');
  await shows(page, 'Ranking', [expect.stringContaining('Ola 1 '), expect.stringContaining('Jan 1 ')]);
});
