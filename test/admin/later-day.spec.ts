import { expect, it, jest } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { ADMIN_TOKEN, startService } from '../support/service.js';

// Alone in its file: a service that runs from source shares this clock, and its ids never go back in time.
it('record asks on a later day about an undated result, unless its file has grown', async () => {
  const { url, admin } = await startService();
  await admin.enrol(['Ola', 'Tom']);
  const environment = { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN, FOURFOLD_DATA_DIR: temporaryDirectory() };
  const record = (...args) => command(['record', ...args, '--url', url], environment);
  const path = join(temporaryDirectory(), 'results.csv');
  const week = 'first,second,winner\nOla,Tom,1-0\n';
  const grown = `${week}Tom,Ola,draw`;
  const tryFile = (text) => {
    writeFileSync(path, text);
    return record(path, '--dry-run').ended;
  };
  await tryFile(week);
  await record(path).ended;
  const { now } = Date;
  const clock = jest.spyOn(Date, 'now').mockImplementation(() => now() + 13 * 3_600_000);

  try {
    const asked = {
      code: 1,
      stdout: '',
      stderr:
        'Line 2: It has no date, and the same game was recorded earlier.\n' +
        'Nothing was recorded. If such a game is another one, give it a date. If they are the same ones, give --skip-recorded.\n',
    };
    expect([await tryFile(week), await record('-', '--dry-run').pipe(grown)]).toEqual([asked, asked]);
    expect((await tryFile(grown)).stdout).toMatch(/^Would record 1 game .*; 1 was/);
  } finally {
    clock.mockRestore();
  }
});
