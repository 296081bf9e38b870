import { expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { atEnd, cleanUpAfterEachTest } from '../support/cleanup.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { ADMIN_TOKEN, startService } from '../support/service.js';

cleanUpAfterEachTest();

const COLUMNS = ['--group-column', 'class', '--reference-column', 'Number'];

async function newSchool() {
  const service = await startService({
    FOURFOLD_PUBLIC_URL: 'https://school.example',
    FOURFOLD_READS: 'players',
    FOURFOLD_REGISTRATION: 'admin',
  });
  const reader = service.anyone.withToken(ADMIN_TOKEN);
  const env = { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN, FOURFOLD_DATA_DIR: temporaryDirectory() };
  const enrolAt = (url, rows, ...flags) =>
    command(['enrol', '-', '--url', url, ...COLUMNS, ...flags], env).pipe(
      ['Name,Class,Number', ...rows].join('\n'),
    );
  async function groups() {
    const found = {};
    for (const { id, name } of (await reader.groups()).items)
      found[name] = (await reader.groupMembers(id)).items.map((member) => member.name).sort();
    return found;
  }
  return { ...service, groups, enrolAt, enrol: (...args) => enrolAt(service.url, ...args) };
}

const namesOnCards = (csv) =>
  csv
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(',')[0]);

it('moves pupils by their references, in the groups that it names, and gives cards only to newcomers', async () => {
  const school = await newSchool();
  await school.enrol(['Ann Lee,7a,001', 'Bo Ek,7A,2.0', 'Cy Orr,7a,3', 'Cy Orr,Chess,3', 'Di Fox,,4']);
  const lastYear = { '7a': ['Ann Lee', 'Bo Ek', 'Cy Orr'], Chess: ['Cy Orr'] };
  expect(await school.groups()).toEqual(lastYear);
  const roster = ['Ann Park,8a,001', 'Bo Ek,7A,2', 'Ed Roy,7A,5'];

  expect((await school.enrol(roster, '--dry-run')).stderr.split('\n')).toEqual([
    'Line 2: "Ann Park" is enrolled already, as "Ann Lee".',
    'Line 4: "Ed Roy" is new.',
    'The group "8a" is new. Joining: "Ann Lee".',
    'The group "7a" keeps 1 member. Joining: "Ed Roy". Leaving: "Ann Lee", "Cy Orr".',
    'Would enrol 1 player; 2 enrolled already.',
    '',
  ]);
  expect(await school.groups()).toEqual(lastYear);

  expect(namesOnCards((await school.enrol(roster)).stdout)).toEqual(['Ed Roy']);
  expect(await school.groups()).toEqual({ '7a': ['Bo Ek', 'Ed Roy'], '8a': ['Ann Lee'], Chess: ['Cy Orr'] });
  const head = await school.admin.head();
  expect((await school.enrol(roster)).code).toBe(0);
  expect(await school.admin.head()).toEqual(head);
});

it('leaves last year’s table to last year’s pupils', async () => {
  const school = await newSchool();
  const reader = school.anyone.withToken(ADMIN_TOKEN);
  await school.enrol(['Ann,7a,1', 'Bo,7a,2', 'Cy,6a,3']);
  for (const second of ['Bo', 'Cy'])
    await school.admin.recordGame({ first: 'Ann', second, winner: 'first', playedAt: '2020-03-02' });
  const group = (await reader.groups()).items.find(({ name }) => name === '7a').id;
  const ranked = async (period) =>
    (await reader.ranking({ group, ...period })).items.map(({ player }) => player.name);

  await school.enrol(['Ann,8a,1', 'Bo,8a,2', 'Cy,7a,3']);

  expect(await ranked({ from: '2019-09-01', to: '2020-07-01' })).toEqual(['Ann', 'Bo']);
  expect(await ranked()).toEqual(['Cy']);
});

it('asks before it takes a name alone for the same pupil, also if their card is in the file', async () => {
  const school = await newSchool();
  const out = ['--out', join(temporaryDirectory(), 'cards.csv')];
  await school.enrol(['Ann Lee,7a,'], ...out);

  for (const roster of [['Ann Lee,8a,'], ['Bo Ek,7a,', 'Bo Ek,7b,'], ['ann lee,7a,01']])
    expect(await school.enrol(roster, ...out)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('give --match-names'),
    });
  expect(await school.groups()).toEqual({ '7a': ['Ann Lee'] });
  expect((await school.enrol(['Ann Lee,7a,'], ...out)).code).toBe(0);

  await school.enrol(['ann lee,8a,01', 'Bo Ek,7a,', 'Bo Ek,7b,'], '--match-names', ...out);
  expect(await school.groups()).toEqual({ '7a': ['Bo Ek'], '7b': ['Bo Ek'], '8a': ['Ann Lee'] });
  expect((await school.admin.player('Ann Lee')).reference).toBe('01');
  expect(namesOnCards(readFileSync(out[1], 'utf8'))).toEqual(['Ann Lee', 'Bo Ek']);
});

it('refuses what no flag can settle, and changes nothing', async () => {
  const school = await newSchool();
  await school.enrol(['Ann Lee,7a,001', 'Bo Ek,7a,2']);
  const head = await school.admin.head();

  const { code, stderr } = await school.enrol(
    [
      'Ann Lee,8a,1',
      'Bo Ek,8a,9',
      'Cy Orr,8a,1.2E+11',
      'Di Fox,8a,4',
      'Di Fox,8b,5',
      'Ed Roy,8a,4',
      'Flo,8a,',
      'Flo,8A,',
    ],
    '--match-names',
  );

  expect(code).toBe(1);
  expect(stderr.split('\n')).toEqual([
    expect.stringMatching(/^Line 2: .*"001".*dropped the zeros/),
    expect.stringMatching(/^Line 3: .*the reference "2"/),
    expect.stringMatching(/^Line 4: .*rounded/),
    expect.stringMatching(/^Line 6: .*line 5.*tell them apart/),
    expect.stringMatching(/^Line 7: The reference "4" .* line 5/),
    expect.stringMatching(/^Line 9: .*line 8/),
    'Nothing was changed.',
    '',
  ]);
  expect(await school.admin.head()).toEqual(head);
});

it('refuses one pupil’s name with another’s reference, as after sorting a single column', async () => {
  const school = await newSchool();
  await school.enrol(['Ann Lee,7a,1', 'Bo Ek,7b,2']);

  const { code, stderr } = await school.enrol(['Ann Lee,8a,2', 'Bo Ek,8b,1'], '--match-names');

  expect(code).toBe(1);
  expect(stderr.split('\n').slice(0, 2)).toEqual([
    expect.stringMatching(
      /^Line 2: "Ann Lee" is enrolled with the reference "1", and "2" is that of "Bo Ek"/,
    ),
    expect.stringMatching(/^Line 3: "Bo Ek" .* is that of "Ann Lee"/),
  ]);
  expect(await school.groups()).toEqual({ '7a': ['Ann Lee'], '7b': ['Bo Ek'] });
});

it('names the cause when a spreadsheet has dropped a reference’s zeros, whatever the row’s name', async () => {
  const school = await newSchool();
  await school.enrol(['Ann Lee,7a,001', 'Bo Ek,7a,02', 'Cy Orr,7a,2', 'Di Fox,7a,4']);
  const head = await school.admin.head();

  for (const [row, cause] of [
    ['Ann Park,8a,1', /"Ann Lee" .* "001".*dropped the zeros/],
    ['Bo Ek,8a,2', /"Bo Ek" .* "02".*dropped the zeros/],
    ['Bo Eck,8a,2', /"Bo Ek" .* "02".*dropped the zeros/],
    ['Di Wolf,8a,004', /"Di Fox" .* "4".*dropped the zeros/],
  ])
    expect(await school.enrol([row], '--match-names')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(cause),
    });
  expect(await school.admin.head()).toEqual(head);

  await school.enrol(['Cy Orr,8a,2', 'Ann Lee,8a,001', 'Ed Roy,8a,1']);
  expect((await school.groups())['8a']).toEqual(['Ann Lee', 'Cy Orr', 'Ed Roy']);
});

it('reads the ranking’s CSV back as the same players, and refuses it once Excel has saved it', async () => {
  const school = await newSchool();
  await school.enrol(['Ann Lee,7a,001', 'Bo Ek,7a,002']);
  await school.admin.recordGame({ first: 'Ann Lee', second: 'Bo Ek', winner: 'first' });
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  const csv = await (await fetch(`${school.url}/v1/rankings?format=csv`, { headers })).text();
  await school.admin.renamePlayer((await school.admin.player('Bo Ek')).id, 'Bo Eck');
  const readBack = (text) =>
    command(['enrol', '-', '--url', school.url, '--reference-column', 'reference', '--dry-run'], {
      FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
      FOURFOLD_DATA_DIR: temporaryDirectory(),
    }).pipe(text);

  expect((await readBack(csv)).stderr).toContain('2 enrolled already');
  expect((await readBack(csv.replace(/"0+(\d)"/g, '$1'))).stderr).toMatch(
    /Line 2: .*dropped the zeros.*\nLine 3: .*dropped the zeros/,
  );
});

it('finds two pupils of one name, and the survivor of a merge', async () => {
  const school = await newSchool();
  await school.enrol(['Ann Lee,7a,1', 'Ann Lee B,7b,2', 'Bo,7a,3']);
  const survivor = await school.admin.createPlayer('Bo Ek');
  await school.admin.merge((await school.admin.player('Bo')).id, survivor.id);

  await school.enrol(['Ann Lee,7b,1', 'Ann Lee,7a,2', 'Bo,7b,3']);

  expect(await school.groups()).toEqual({ '7a': ['Ann Lee B'], '7b': ['Ann Lee', 'Bo Ek'] });
});

it.each(['/v1/admin/players/batch', '/v1/admin/groups'])(
  'is completed by a second run if the reply to %s is lost',
  async (path) => {
    const school = await newSchool();
    let isBroken = true;
    const gateway = createServer(async (request, response) => {
      const { method, url, headers } = request;
      const body = method === 'GET' || method === 'DELETE' ? undefined : await buffer(request);
      const reply = await fetch(school.url + url, { method, headers, body });
      const text = await reply.text();
      if (isBroken && url === path) response.writeHead(500).end();
      else response.writeHead(reply.status, { 'content-type': 'application/json' }).end(text);
    });
    await new Promise((resolve) => gateway.listen(0, '127.0.0.1', resolve));
    atEnd(() => gateway.close().closeAllConnections());
    const run = () => school.enrolAt(`http://127.0.0.1:${gateway.address().port}`, ['Ann,7a,1', 'Bo,7b,']);

    expect(await run()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Run the same command again'),
    });
    isBroken = false;

    expect(namesOnCards((await run()).stdout)).toEqual(['Ann', 'Bo']);
    expect(await school.groups()).toEqual({ '7a': ['Ann'], '7b': ['Bo'] });
    expect((await school.admin.players()).items).toHaveLength(2);
  },
);
