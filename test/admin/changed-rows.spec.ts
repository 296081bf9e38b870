import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { ADMIN_TOKEN, startService } from '../support/service.js';

const DAY = '2025-10-17';
/** Games that are entered within 20 ms count as one batch. */
const NEXT_BATCH_MS = 30;
let service, names, environment;
let count = 0;

beforeAll(async () => {
  service = await startService();
});

beforeEach(async () => {
  count += 1;
  await sleep(NEXT_BATCH_MS);
  names = { O: `Ola ${count}`, T: `Tom ${count}`, E: `Eve ${count}`, Z: `Zed ${count}` };
  await service.admin.enrol(Object.values(names));
  environment = { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN, FOURFOLD_DATA_DIR: temporaryDirectory() };
});

function record(rows, ...flags) {
  const sheet = ['first,second,winner,date,moves', ...rows]
    .join('\n')
    .replace(/[OTEZ]/g, (initial) => names[initial]);
  return command(['record', '-', '--url', service.url, ...flags], environment).pipe(sheet);
}

const tomsGames = async () => (await service.anyone.games({ player: names.T })).items;

it.each([
  ['winner', [`O,T,draw,${DAY},`], [`O,T,first,${DAY},`]],
  ['order of players', [`O,T,first,${DAY},`], [`T,O,first,${DAY},`]],
  ['moves', [`O,T,draw,${DAY},4 4`], [`O,T,draw,${DAY},4 5`]],
  ['date', [`O,T,draw,${DAY},`, `O,E,draw,${DAY},`], ['O,T,draw,2025-11-17,', `O,E,draw,${DAY},`]],
  ['player', [`O,T,draw,${DAY},`, `O,E,draw,${DAY},`], [`O,Z,draw,${DAY},`, `O,E,draw,${DAY},`]],
  [
    'time, as has every row',
    [`O,T,draw,${DAY},`, `O,E,draw,${DAY},`],
    [`O,T,draw,${DAY} 10:00,`, `O,E,draw,${DAY} 10:30,`],
  ],
  ['winner and no date', ['O,T,draw,,', `O,E,draw,${DAY},`], ['O,T,first,,', `O,E,draw,${DAY},`]],
])('a row with another %s is in doubt until its game is voided', async (change, before, after) => {
  const flags = change.includes('every row') ? ['--skip-recorded'] : [];
  await record(before);
  const [{ id }] = await tomsGames();

  expect(await record(after)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Line 2: If this row was changed, first correct or void game ${id}.`),
  });
  expect(await tomsGames()).toHaveLength(1);

  await service.admin.voidGame(id, 'mistake');
  expect((await record(after, ...flags)).stdout).toMatch(/^Recorded 1 game /);
});

it('a row that was added alone, and then given another player, is in doubt', async () => {
  await record([`O,E,draw,${DAY},`]);
  await sleep(NEXT_BATCH_MS);
  await record([`O,E,draw,${DAY},`, `O,T,first,${DAY},`]);

  expect((await record([`O,E,draw,${DAY},`, `O,Z,first,${DAY},`])).stderr).toMatch(
    /^Line 3: If this row was changed/,
  );
});

it('a name that is mended in most rows is asked about there alone, until their games are corrected', async () => {
  const sheet = (who) => [`${who},O,first,${DAY},`, `${who},E,first,${DAY},`, `O,E,draw,${DAY},`];
  await record(sheet('T'));

  const { stderr } = await record(sheet('Z'));
  expect(stderr.match(/^Line \d: If this row|^Line/gm)).toEqual([
    'Line 2: If this row',
    'Line 3: If this row',
  ]);
  expect(stderr).not.toContain('--skip-recorded');

  for (const { id } of await tomsGames()) await service.admin.correctGame(id, { first: names.Z });
  expect((await record(sheet('Z'))).stdout).toMatch(/^Recorded 0 games.*; 3 were/);
});

it('a second game of the same two is recorded, once it is said to be another', async () => {
  await record([`O,T,draw,${DAY},`]);

  expect((await record([`O,T,first,${DAY},`], '--record-anyway')).stdout).toMatch(/^Recorded 1 game /);
});

it.each([
  ['the first keeps its row', [`O,T,first,${DAY},`, `O,T,draw,${DAY},`, `O,E,draw,${DAY},`]],
  ['it is of another day, in another sheet', ['O,T,first,2025-10-24,']],
  ['it is of another time', [`O,T,first,${DAY} 18:30,`]],
])('a second game of the same two is in no doubt if %s', async (_, rows) => {
  await record([`O,T,draw,${DAY},`, `O,E,draw,${DAY},`]);

  expect((await record(rows)).stdout).toMatch(/^Recorded 1 game /);
});

it('a game of one of the two is in no doubt if nothing ties its sheet to the earlier one', async () => {
  await record([`O,T,draw,${DAY},`, `O,E,draw,${DAY},`]);

  expect((await record([`O,Z,draw,${DAY},`])).stdout).toMatch(/^Recorded 1 game /);
});

describe('a second sheet of one day', () => {
  const morning = [`O,T,first,${DAY},`, `O,E,draw,${DAY},`, `T,E,second,${DAY},`];
  const ofZed = `Z,O,first,${DAY},`;

  it('is asked about a result that the first had too, which counts once it has a time', async () => {
    await record(morning);

    expect(await record([morning[0], ofZed])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /^Line 2: It has no time, and the same was recorded with game \S+, which has no row here\.\n.*give it a time/,
      ),
    });
    expect((await record([`O,T,first,${DAY} 18:00,`, ofZed])).stdout).toMatch(/^Recorded 2 games /);
  });

  it('is asked so though it has most of the first', async () => {
    await record(morning);

    expect((await record([morning[0], morning[1], ofZed])).stderr).toMatch(
      /^Line 2: It has no time.*\nLine 3: /,
    );
  });

  it('leaves that result out if told to', async () => {
    await record(morning);

    expect((await record([morning[0], ofZed], '--skip-recorded')).stdout).toMatch(
      /^Recorded 1 game .*; 1 was/,
    );
  });

  it.each([
    ['it has all of the first', morning, [...morning, ofZed]],
    ['its new games are of another day', morning, [morning[0], 'Z,O,first,2025-10-24,']],
    [
      'the result has moves',
      [`O,T,first,${DAY},1 2 1 2 1 2 1`, ...morning.slice(1)],
      [`O,T,first,${DAY},1 2 1 2 1 2 1`, ofZed],
    ],
  ])('is in no doubt if %s', async (_, before, after) => {
    await record(before);

    expect((await record(after)).stdout).toMatch(/^Recorded 1 game /);
  });
});
