import { beforeAll, describe, expect, it } from '@jest/globals';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { caughtUp, verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { temporaryDirectory } from '../support/directories.js';
import { fromRoot } from '../support/processes.js';
import { ADMIN_TOKEN, environmentFor, FIRST_WINS, startService } from '../support/service.js';

let service, jan, folder, good;

const exportTo = (name, ...flags) =>
  command(['export', join(folder, name), ...flags, '--url', service.url], {
    FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
  }).ended;
const read = (name) => readFileSync(join(folder, name));

/** Starts from the sound store, and runs the SQL on it. */
async function damage(sql) {
  service = await service.restart(({ database }) =>
    database.query(`DELETE FROM events; INSERT INTO events TABLE sound_events; DELETE FROM players;
                    INSERT INTO players (id, name, name_key, token_hash, registered_at) TABLE sound_players; ${sql}`),
  );
}

beforeAll(async () => {
  [service, folder] = [await startService(), temporaryDirectory()];
  const ola = await service.register('Ola');
  jan = await service.register('Jan');
  await exportTo('early.ndjson');
  await service.play(ola, jan, FIRST_WINS);
  await caughtUp(service.admin);
  await exportTo('good.ndjson.gz');
  good = read('good.ndjson.gz');
  service = await service.restart(({ database }) =>
    database.query(`ALTER TABLE events DISABLE TRIGGER append_only; CREATE TABLE sound_events AS TABLE events;
                    CREATE TABLE sound_players AS SELECT id, name, name_key, token_hash, registered_at FROM players`),
  );
});

describe('a file that holds an export', () => {
  it('is replaced by one whose log begins with the same events', async () => {
    expect(await exportTo('early.ndjson')).toMatchObject({ code: 0 });
    expect(String(read('early.ndjson'))).toContain('GameWon');
  });

  const ofAnotherClub = () => readFileSync(fromRoot('test/formats/2/export.ndjson'));

  it.each([
    ['another club’s', ofAnotherClub, []],
    ['another club’s, even by force', ofAnotherClub, ['--force']],
    ['one that is cut short itself', () => ofAnotherClub().subarray(0, 2000), []],
  ])('is left as it is, if it is %s', async (_, bytes, flags) => {
    writeFileSync(join(folder, 'other.ndjson'), bytes());

    expect(await exportTo('other.ndjson', ...flags)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /other.ndjson holds \d+ events, and this store’s log does not begin with them/,
      ),
    });
    expect(read('other.ndjson')).toEqual(bytes());
  });
});

describe.each([
  ['a player has no row', `DELETE FROM players WHERE name = 'Jan'`, '1 registered player has no row'],
  ['events are missing', 'DELETE FROM events WHERE position IN (5, 6)', 'Positions 5 to 6 are missing'],
  [
    'an event has changed',
    `UPDATE events SET data = '{}' WHERE position = 5`,
    'position 5 does not match its hash',
  ],
  ['the log has lost its end', 'DELETE FROM events WHERE position > 10', 'The log ends at position 10'],
])('a store in which %s', (kind, sql, fault) => {
  beforeAll(() => damage(sql));

  it('is not exported, and the command says why', async () => {
    expect(await exportTo('new.ndjson')).toMatchObject({ code: 1, stderr: expect.stringContaining(fault) });
    expect(existsSync(join(folder, 'new.ndjson'))).toBe(false);
  });

  it('gives no trailer over HTTP', async () => {
    const { body } = await service.request('GET /v1/admin/export', { as: { token: ADMIN_TOKEN } });

    expect(JSON.parse(body.trim().split('\n').at(-1))).toEqual({
      kind: 'damage',
      message: expect.stringContaining(fault),
    });
  });

  it('is exported by force, but never over a good export', async () => {
    expect(await exportTo(`${kind}.ndjson`, '--force')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(fault),
    });
    expect(await exportTo('good.ndjson.gz', '--force')).toMatchObject({ code: 1 });
    expect(read('good.ndjson.gz')).toEqual(good);
  });
});

it('an export that lacks a player is imported only by force, and keeps their games under a placeholder', async () => {
  const [file, location] = [join(folder, 'lacking.ndjson'), await createDatabase({ isMigrated: true })];
  copyFileSync(join(folder, 'a player has no row.ndjson'), file);
  const importIt = (...flags) => command(['import', file, ...flags], environmentFor(location)).ended;

  expect(await importIt()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^1 registered player has no row.* --force .*Nothing was imported/),
  });
  expect(await importIt('--force')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('1 player had no row, and has a placeholder name'),
  });

  const { admin, anyone } = await startService({ location });
  expect((await anyone.ranking()).items[1].player).toEqual({
    id: jan.id,
    name: `Unknown ${jan.id.slice(-12)}`,
  });
  expect((await verified(admin)).findings).toEqual([]);
});
