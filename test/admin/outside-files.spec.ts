import { describe, expect, it } from '@jest/globals';
import { join } from 'node:path';
import { cleanUpAfterEachTest } from '../support/cleanup.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { ADMIN_TOKEN, startService } from '../support/service.js';

const FOLDER = process.env.OUTSIDE_CLUB;
const FOUR = ['Żaneta Gęś', 'Łukasz Świątek', "Anna O'Neil", 'Jan Kowalski'];

cleanUpAfterEachTest();

async function newClub() {
  const service = await startService();
  const env = { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN, FOURFOLD_DATA_DIR: temporaryDirectory() };
  const run = (verb, file, ...flags) =>
    command([verb, join(FOLDER, file), ...flags, '--url', service.url], env).ended;
  return { ...service, run };
}

describe('the files in OUTSIDE_CLUB', () => {
  it.each([
    ['roster-plain.csv', [], FOUR],
    ['roster-excel.csv', [], FOUR],
    ['roster-windows-1250.csv', ['--encoding', 'windows-1250'], FOUR],
    ['roster-german.csv', ['--name-columns', 'Vorname,Name'], ['Heike Falk', 'Uwe Linde']],
    [
      'roster-prefix.csv',
      ['--name-columns', 'First name,Surname prefix,Surname'],
      ['Sanne van den Brug', 'Koen Smit'],
    ],
    ['roster.xlsx', [], ['Ewa Lis', 'Tom Hill', 'Róża Żuk']],
  ])('enrols %s with %j', async (file, flags, names) => {
    const { run, admin } = await newClub();
    await run('enrol', file, ...flags);
    expect((await admin.players()).items.map(({ name }) => name)).toEqual(names);
  });

  it.each([
    ['roster-windows-1250.csv', /not UTF-8/],
    ['roster-clash.csv', /Line 4: .* line 2/],
    ['roster-german.csv', /"Vorname"/],
    ['roster-prefix.csv', /"Surname prefix"/],
    ['games-unclear.csv', /2: .*rounded.*\n.*3: .*month first.*\n.*4: .*from 0.*\n.*5: .*by the moves/],
  ])('refuses %s', async (file, cause) => {
    const { run } = await newClub();
    const { code, stderr } = await (file.startsWith('games')
      ? run('record', file, '--enrol')
      : run('enrol', file));
    expect([code, stderr]).toEqual([1, expect.stringMatching(cause)]);
  });

  it.each([
    [
      ['games-plain.csv', 'games-excel.csv'],
      ['03-19', '03-12', '03-12'],
    ],
    [
      ['games.xlsx', 'games-day-first.csv', 'games-month-first.csv'],
      ['06-03', '06-01', '05-25'],
    ],
  ])('records the same games from %j', async (files, days) => {
    const { run, anyone } = await newClub();
    for (const file of files) expect((await run('record', file, '--enrol')).code).toBe(0);
    expect(
      (await anyone.games()).items.map(({ finishedAt, rated }) => [finishedAt.slice(5, 10), rated]),
    ).toEqual(days.map((day) => [day, true]));
  });
});
