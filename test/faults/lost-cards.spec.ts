import { beforeAll, describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { atEnd } from '../support/cleanup.js';
import { temporaryDirectory } from '../support/directories.js';
import { range } from '../support/event-store.js';
import { fromRoot, runProgram } from '../support/processes.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';

let service;
let classes = 0;

beforeAll(async () => void (service = await startService()));

/** A shell in a folder that has a roster of twelve, and a file of their games. */
function newClass() {
  const [folder, number] = [temporaryDirectory(), ++classes];
  const names = range(1, 12).map((pupil) => `Pupil ${pupil} of ${number}`);
  const write = (file, lines) => writeFileSync(join(folder, file), lines.join('\n'));
  write('roster.csv', ['name', ...names]);
  write('games.csv', ['first,second,moves', ...names.slice(1).map((name) => `${names[0]},${name},1212121`)]);

  const start = (line, { url = service.url, before = '' } = {}) =>
    runProgram('bash', ['-c', `cd "$FOLDER"; ${before}\nexec "$NODE" "$MAIN" ${line}`], {
      FOLDER: folder,
      NODE: process.execPath,
      MAIN: fromRoot('dist/apps/cli/src/main.js'),
      FOURFOLD_URL: url,
      FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
      FOURFOLD_DATA_DIR: join(folder, 'data'),
    });
  const read = (file = 'links.csv') => readFileSync(join(folder, file), 'utf8');
  const kept = () =>
    readdirSync(join(folder, 'data'), { recursive: true })
      .map((file) => join(folder, 'data', file))
      // That one has no cards: it says which files' games were recorded.
      .filter((file) => statSync(file).isFile() && !file.endsWith('undated-games'));
  return { names, write, read, kept, start, run: (line, options) => start(line, options).ended };
}

async function owners(cards) {
  const names = [];
  for (const { id, token } of typeof cards === 'string' ? parse(cards, { columns: true }) : cards) {
    const owner = await service.anyone.withToken(token).me();
    expect(owner.id).toBe(id);
    names.push(owner.name);
  }
  return names;
}

/** The address of a proxy that lets `meddle` pass an enrolment on. If that gives no reply, none is sent. */
async function meddling(meddle) {
  const proxy = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = method === 'POST' ? await buffer(request) : undefined;
    const pass = () => fetch(service.url + url, { method, headers, body });
    const reply = await (url.endsWith('/players/batch') ? meddle(pass) : pass());
    if (!reply) return response.destroy();
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') });
    response.end(await reply.text());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  atEnd(() => void proxy.close());
  return `http://127.0.0.1:${proxy.address().port}`;
}

async function killed({ start }, line, { isCommitted }) {
  const url = await meddling(async (pass) => {
    if (isCommitted) await pass();
    await child.kill('SIGKILL');
  });
  const child = start(line, { url });
  expect((await child.ended).code).toBeNull();
}

describe.each(['enrol roster.csv', 'record games.csv --enrol'])('%s', (line) => {
  it.each([
    ['a full disk', '> /dev/full', '', 'no space left on device'],
    ['a closed pipe', '>&3', 'exec 3> >(:); wait $!', 'nothing is reading'],
    // The limit leaves room for the secrets, and not for all of the cards.
    ['a disk that fills half way', '>> links.csv', 'printf %7500s > links.csv; ulimit -f 8', 'too large'],
  ])('gives the cards again after %s', async (_, redirection, before, cause) => {
    const { run, names, kept } = newClass();

    const { code, stderr } = await run(`${line} ${redirection}`, { before });

    expect([code, stderr]).toEqual([1, expect.stringMatching(`${cause}.*\n.*Run the same command again`)]);
    expect(kept().map((file) => statSync(file).mode & 0o777)).toEqual([0o600]);
    expect(readFileSync(kept()[0], 'utf8')).not.toMatch(/pupil/i);
    expect(await owners((await run(line)).stdout)).toEqual(names);
    expect(kept()).toEqual([]);
  });

  describe.each(['> links.csv', '--out links.csv'])('%s', (output) => {
    it.each([true, false])('gives the cards after kill -9 (committed: %s)', async (isCommitted) => {
      const club = newClass();
      await killed(club, `${line} ${output}`, { isCommitted });

      expect((await club.run(`${line} ${output}`)).code).toBe(0);
      expect(await owners(club.read())).toEqual(club.names);
    });

    it('leaves the same cards when it is run twice', async () => {
      const { run, read, names } = newClass();
      await run(`${line} ${output}`);
      const first = read();

      expect([(await run(`${line} ${output}`)).code, read()]).toEqual([0, first]);
      expect(await owners(first)).toEqual(names);
    });
  });
});

it('record --json gives the cards again after a full disk', async () => {
  const { run, names } = newClass();

  expect((await run('record games.csv --enrol --json > /dev/full')).code).toBe(1);

  expect(await owners(JSON.parse((await run('record games.csv --enrol --json')).stdout).enrolled)).toEqual(
    names,
  );
});

it('gives the cards after every reply was lost, though a player is renamed and the roster has grown', async () => {
  const { run, read, write, names, kept } = newClass();
  const url = await meddling(async (pass) => void (await pass()));
  expect((await run('enrol roster.csv', { url })).stderr).toContain('Run the same command again');
  await service.admin.renamePlayer((await service.admin.player(names[0])).id, 'Renamed');
  write('roster.csv', ['name', ...names, 'Latecomer']);

  await run('enrol roster.csv --out links.csv');

  expect(await owners(read())).toEqual(['Renamed', ...names.slice(1), 'Latecomer']);
  expect(kept()).toEqual([]);
});

it('takes its rows back if a name is taken at the last moment', async () => {
  const { run, read, write, names } = newClass();
  write('first.csv', ['name', names[0]]);
  await run('enrol first.csv --out links.csv');
  const before = read();
  const url = await meddling((pass) => service.admin.createPlayer(names[1]).then(pass));

  expect([(await run('enrol roster.csv --out links.csv', { url })).code, read()]).toEqual([1, before]);

  await run('enrol roster.csv --out links.csv --skip-enrolled');
  expect(await owners(read())).toEqual(names.toSpliced(1, 1));
});

it('enrols nobody, and leaves no half of a row, if the disk fills under --out', async () => {
  const { run, read, write, names } = newClass();
  write('links.csv', ['name,id,token,link', '']);

  expect((await run('enrol roster.csv --out links.csv', { before: 'ulimit -f 1' })).code).toBe(1);

  expect(read()).toBe('name,id,token,link\n');
  expect(await refusal(service.admin.player(names[0]))).toBe('404 player-not-found');
});

it('gives back what > has emptied, and never gives a namesake’s card', async () => {
  const { run, read, write, names } = newClass();
  await run('enrol roster.csv > links.csv');
  write('roster.csv', ['name', ...names, 'Second term']);
  await run('enrol roster.csv --skip-enrolled > links.csv');
  expect(await owners(read())).toEqual([...names, 'Second term']);

  write('roster.csv', ['name', ...names, 'Second term', 'Third term']);
  await run('enrol roster.csv --skip-enrolled > new.csv');
  expect(await owners(read('new.csv'))).toEqual(['Third term']);

  write('other.csv', ['name', names[0], 'Of another class']);
  const { code, stderr } = await run('enrol other.csv > links.csv');
  expect([code, read(), stderr]).toEqual([1, '', expect.stringMatching(/held 13 cards.*--out/)]);

  await run('enrol roster.csv --out links.csv');
  expect(await owners(read())).toEqual([...names, 'Second term', 'Third term']);
});

it('gives back the other cards once one of them has been replaced', async () => {
  const { run, read, names } = newClass();
  await run('enrol roster.csv > links.csv');
  await service.admin.replaceToken((await service.admin.player(names[0])).id);

  for (const output of ['> links.csv', '> links.csv', '--out links.csv']) {
    const { code, stderr } = await run(`enrol roster.csv ${output}`);

    expect([code, stderr]).toEqual([0, expect.stringContaining(`The card of "${names[0]}" is left out`)]);
    expect(await owners(read())).toEqual(names.slice(1));
  }
});
