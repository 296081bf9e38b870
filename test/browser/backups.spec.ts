import { expect, it } from '@jest/globals';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { startService } from '../support/service.js';
import { adminAt, inspect, SCREENS } from './browser.js';

it('the console says where the backups are, makes one, and warns on every tab when they fail', async () => {
  const directory = dataDirectory();
  const club = await startService({ location: { directory }, FOURFOLD_BACKUPS_KEPT: '7' });
  const folder = join(directory, 'backups');
  const page = await adminAt(club.url, 'health', { viewport: SCREENS.phone, timezoneId: 'Asia/Tokyo' });
  const entries = page.getByRole('list', { name: 'Backups' }).getByRole('listitem');
  await page.sees(folder);
  await page.sees('Keep a copy of that folder on another disk.');
  await club.register();

  await page.choose('Back up now');
  await page.sees('Backed up 1 event.');
  const [{ madeAt }] = (await club.admin.backups()).items;
  await page.sees(
    new Date(madeAt).toLocaleString('en-GB', {
      dateStyle: 'medium',
      timeStyle: 'short',
      timeZone: 'Asia/Tokyo',
    }),
  );

  await page.route('**/v1/admin/backups', (route) =>
    route.request().method() === 'POST' ? route.fetch().finally(() => route.abort()) : route.continue(),
  );
  await page.choose('Back up now');
  await eventually(async () => expect(await entries.count()).toBeGreaterThanOrEqual(2));
  await page.unrouteAll();
  await inspect(page, 'admin-backups');

  rmSync(folder, { recursive: true });
  writeFileSync(folder, 'A file in the folder’s place');
  await page.choose('Back up now');
  await page.sees('No backup could be made.');
  await inspect(page, 'admin-backups-failing');
  await page.follow('Players');
  await page.sees('Backups are failing.');
});
