import { describe, expect, it } from '@jest/globals';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cleanUpAfterEachTest } from '../support/cleanup.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { freePort } from '../support/ports.js';
import { fromRoot } from '../support/processes.js';
import { environmentFor, startService } from '../support/service.js';

cleanUpAfterEachTest();

const SECRET = `${'secret-'.repeat(6)}\n`;

function directoryWith(...files) {
  const directory = temporaryDirectory();
  for (const file of files) {
    mkdirSync(dirname(join(directory, file)), { recursive: true });
    writeFileSync(join(directory, file), SECRET);
  }
  return directory;
}

const run = async (args, directory, environment) =>
  command(args, { ...environmentFor({ directory }), PORT: String(await freePort()), ...environment }).ended;

const refusalOf = (directory, left) =>
  `The club's database is missing from ${directory}, though ${left} shows that there was one. Run \`fourfold restore\` to bring back the newest backup.`;

describe('a data directory that has lost its database', () => {
  it.each(['signing-key', 'admin-token', 'backups/monday.ndjson.gz'])(
    'is known by its %s, and left as it is',
    async (file) => {
      const directory = directoryWith(file);

      expect(await run(['serve'], directory)).toEqual({
        code: 1,
        stdout: '',
        stderr: `${refusalOf(directory, join(directory, file))} To begin a new club instead, set FOURFOLD_DATA_DIR to a new folder.\n`,
      });
      expect(readdirSync(directory)).toEqual([file.split('/')[0]]);
    },
  );

  it('is known by backups elsewhere, when it is gone altogether', async () => {
    const [directory, backups] = [join(temporaryDirectory(), 'gone'), directoryWith('monday.ndjson.gz')];

    expect(await run(['serve'], directory, { FOURFOLD_BACKUP_DIR: backups })).toMatchObject({
      code: 1,
      stderr: `${refusalOf(directory, join(backups, 'monday.ndjson.gz'))} To begin a new club instead, set FOURFOLD_DATA_DIR and FOURFOLD_BACKUP_DIR to new folders.\n`,
    });
    expect(existsSync(directory)).toBe(false);
  });

  it.each([[['ranking']], [['play']], [['verify']], [['export', '-']]])(
    'is refused in the same words by %j',
    async (args) => {
      const directory = directoryWith('signing-key');

      expect(await run(args, directory)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(refusalOf(directory, join(directory, 'signing-key'))),
      });
    },
  );

  it('is filled by an import, and is not made a new club by one that fails', async () => {
    const directory = directoryWith('signing-key');
    const file = readFileSync(fromRoot('test/formats/2/export.ndjson'));
    const importOf = (bytes) => command(['import', '-'], environmentFor({ directory })).pipe(bytes);

    expect(await importOf(file.subarray(0, 2000))).toMatchObject({ code: 1 });
    await expect(startService({ location: { directory } })).rejects.toThrow('database is missing');

    expect(await importOf(file)).toMatchObject({ code: 0 });
    const { admin } = await startService({ location: { directory } });
    expect((await admin.head()).position).toBeGreaterThan(0);
    expect(readFileSync(join(directory, 'signing-key'), 'utf8')).toBe(SECRET);
  });
});

it('takes neither an interrupted first start nor other files for a lost club', async () => {
  const directory = directoryWith('lock', 'postgres.new/PG_VERSION', 'tokens.json', 'backups/notes.txt');

  const { admin } = await startService({ location: { directory } });

  expect(await admin.head()).toMatchObject({ position: 0 });
});
