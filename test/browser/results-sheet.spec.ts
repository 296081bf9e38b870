import { beforeAll, expect, it } from '@jest/globals';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, startService } from '../support/service.js';
import { adminAt, inspect, SCREENS } from './browser.js';

let service;

beforeAll(async () => {
  service = await startService();
  await service.admin.enrol(['<b>Ola</b>', 'Róża']);
});

const paste = (page, ...rows) => page.getByLabel('Or paste cells').fill(sheet(...rows));
const sheet = (...rows) => ['First\tSecond\tWinner\tDate', ...rows].join('\n');
const games = async () => (await service.anyone.games()).items;

it('a sheet is mended on a phone, recorded once though the reply is lost, and known to the command', async () => {
  const page = await adminAt(service.url, 'record', { viewport: SCREENS.phone, timezoneId: 'Asia/Tokyo' });
  const rows = ['<b>Ola</b>\tRóża\t1-0\t01/06/2025', 'Róża\t<b>Ola</b>\tdraw\t03/06/2025'];
  await page.choose('Paste or open a sheet');

  await paste(page, rows[0], 'Rosa\t<b>Ola</b>\tdraw\t03/06/2025');
  await page.getByLabel('Order of dates').selectOption('day-first');
  await page.sees('"Rosa" is not enrolled.');
  await page.sees('<b>Ola</b> beat Róża');
  await inspect(page, 'results-preview');
  await page.getByRole('button', { name: 'Record 1 game' }).click({ force: true });
  await paste(page, ...rows);
  await page.sees('2 new, 0 recorded already, 0 at fault.');
  await page.loseReplies('**/v1/admin/games/batch');
  await page.choose('Record 2 games');
  await eventually(async () => expect(await games()).toHaveLength(2));
  await page.reload();
  await page.sees('This sheet was sent, but not confirmed.');
  await page.unrouteAll({ behavior: 'ignoreErrors' });

  await page.sees('0 new, 2 recorded already, 0 at fault.');
  expect((await games()).map(({ finishedAt, rated }) => [finishedAt, rated])).toEqual([
    ['2025-06-03T03:00:00.000Z', true],
    ['2025-06-01T03:00:00.000Z', true],
  ]);
  const env = { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN, FOURFOLD_DATA_DIR: temporaryDirectory() };
  const again = command(['record', '-', '--date-order', 'day-first', '--url', service.url], env);
  expect((await again.pipe(sheet(...rows))).stdout).toContain('2 were there already');
});

it('an undated result that an earlier sheet had is asked about', async () => {
  const page = await adminAt(service.url, 'record');
  const twin = 'Róża\t<b>Ola</b>\t1-0';
  await page.choose('Paste or open a sheet');
  await paste(page, twin, 'Róża\t<b>Ola</b>\t0-1');
  await page.choose('Record 2 games');
  await page.sees('Recorded 2 games.');

  await paste(page, twin, 'Róża\t<b>Ola</b>\tdraw');
  await page.sees('If this row was changed, first correct or void game');

  await service.admin.enrol(['Zed']);
  await paste(page, twin, 'Zed\tRóża\tdraw');
  await page.sees('1 new, 0 recorded already, 1 in doubt, 0 at fault. Give a date');
  await page.getByLabel('Skip the 1 in doubt').check();
  await page.choose('Record 1 game');

  await page.sees('Recorded 1 game.');

  await paste(page, 'Zed\tRóża\tdraw');
  await page.sees('0 new, 0 recorded already, 1 in doubt, 0 at fault. Give a date');
});

it('a result that has gained a date is skipped or recorded, as the organiser says', async () => {
  await service.admin.enrol(['Ada', 'Ben']);
  const page = await adminAt(service.url, 'record', { viewport: SCREENS.phone });
  await page.choose('Paste or open a sheet');
  await paste(page, 'Ada\tBen\t1-0');
  await page.choose('Record 1 game');
  await page.sees('Recorded 1 game.');

  await paste(page, 'Ada\tBen\t1-0\t2025-06-01', 'Ada\tBen\tdraw\t2025-06-01');
  await page.sees('The same game was recorded with no date.');
  await page.sees('1 new, 0 recorded already, 1 in doubt, 0 at fault. Say whether');
  await page.getByLabel('Like a recorded game').selectOption('same');
  await page.sees('Record 1 game');
  await inspect(page, 'results-in-doubt');
  await page.getByLabel('Like a recorded game').selectOption('other');
  await page.choose('Record 2 games');

  await page.sees('Recorded 2 games.');
});
