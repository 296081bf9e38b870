import { beforeAll, beforeEach, expect, it } from '@jest/globals';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { ADMIN_TOKEN, startService } from '../support/service.js';

const DAY = '2025-10-17';
let service, names, environment;

beforeAll(async () => {
  service = await startService();
});

beforeEach(async () => {
  const count = (await service.admin.players()).items.length;
  names = { O: `Ola ${count}`, T: `Tom ${count}`, E: `Eve ${count}` };
  await service.admin.enrol(Object.values(names));
  environment = { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN, FOURFOLD_DATA_DIR: temporaryDirectory() };
});

function record(rows, ...flags) {
  const sheet = ['first,second,winner,date,moves', ...rows]
    .join('\n')
    .replace(/[OTE]/g, (initial) => names[initial]);
  return command(['record', '-', '--url', service.url, ...flags], environment).pipe(sheet);
}

const tomsGames = async () => (await service.anyone.games({ player: names.T })).items;

it.each([
  ['winner', [`O,T,draw,${DAY},`], [`O,T,first,${DAY},`]],
  ['order of players', [`O,T,first,${DAY},`], [`T,O,first,${DAY},`]],
  ['moves', [`O,T,draw,${DAY},4 4`], [`O,T,draw,${DAY},4 5`]],
  ['date', [`O,T,draw,${DAY},`, `O,E,draw,${DAY},`], ['O,T,draw,2025-11-17,', `O,E,draw,${DAY},`]],
  ['winner and no date', ['O,T,draw,,', `O,E,draw,${DAY},`], ['O,T,first,,', `O,E,draw,${DAY},`]],
])('a row with another %s is in doubt until its game is voided', async (_, before, after) => {
  await record(before);
  const [{ id }] = await tomsGames();

  expect(await record(after)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Line 2: If this row was changed, first correct or void game ${id}.`),
  });
  expect(await tomsGames()).toHaveLength(1);

  await service.admin.voidGame(id, 'mistake');
  expect((await record(after)).stdout).toMatch(/^Recorded 1 game /);
});

it('a second game of the same two is recorded, once it is said to be another', async () => {
  await record([`O,T,draw,${DAY},`]);

  expect((await record([`O,T,first,${DAY},`], '--record-anyway')).stdout).toMatch(/^Recorded 1 game /);
});

it.each([
  ['the first keeps its row', [`O,T,first,${DAY},`, `O,T,draw,${DAY},`]],
  ['it is of another day, in another sheet', ['O,T,first,2025-10-24,']],
  ['it is of another time', [`O,T,first,${DAY} 18:30,`]],
])('a second game of the same two is in no doubt if %s', async (_, rows) => {
  await record([`O,T,draw,${DAY},`, `O,E,draw,${DAY},`]);

  expect((await record(rows)).stdout).toMatch(/^Recorded 1 game /);
});
