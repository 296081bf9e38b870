import { beforeAll, describe, expect, it } from '@jest/globals';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { exported, verified } from '../support/admin.js';
import { doEverything } from '../support/club.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { dataDirectory, temporaryDirectory } from '../support/directories.js';
import { freePort } from '../support/ports.js';
import { startProxy } from '../support/proxy.js';
import { ADMIN_TOKEN, environmentFor, startService } from '../support/service.js';
import { IS_POSIX } from '../support/platform.js';

let club, ola, jan, live, lines, folder;

beforeAll(async () => {
  club = await startService({ location: { directory: dataDirectory() } });
  ({ ola, jan, live } = await doEverything(club));
  lines = await exported(club.admin);
  folder = temporaryDirectory();
});

const asFile = (texts) => `${texts.join('\n')}\n`;
const exportFrom = ({ url }, ...args) =>
  command(['export', ...args], { FOURFOLD_URL: url, FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN }).ended;
const importInto = (location, file) => command(['import', '-'], environmentFor(location)).pipe(file);

it('moves a club from the embedded database to Postgres and back, with its head, ranking, keys and tokens', async () => {
  const stateOf = async ({ admin, anyone }) => [
    await admin.head(),
    await anyone.ranking(),
    await anyone.games(),
    await admin.players(),
  ];
  const original = await stateOf(club);
  let from = club;

  for (const [name, location] of [
    ['out.ndjson.gz', await createDatabase()],
    ['back.ndjson', { directory: dataDirectory() }],
  ]) {
    const file = join(folder, name);
    const counts = `${original[0].position} events and 4 players`;
    expect((await exportFrom(from, file)).stdout).toBe(
      `Exported ${counts}. Head:\n${original[0].position}:${original[0].hash}\n`,
    );
    expect((await command(['import', file], environmentFor(location)).ended).stdout).toContain(
      `Imported ${counts} into`,
    );

    from = await startService({ location });
    expect(await stateOf(from)).toEqual(original);
    expect((await verified(from.admin, original[0])).ok).toBe(true);
  }

  expect(readFileSync(join(folder, 'back.ndjson'))).toEqual(
    gunzipSync(readFileSync(join(folder, 'out.ndjson.gz'))),
  );
  if (IS_POSIX) expect(statSync(join(folder, 'back.ndjson')).mode & 0o777).toBe(0o600);
  expect(
    (await from.anyone.withToken(ola.token).dropDisc(live.id, 4, { idempotencyKey: 'first move' })).moves,
  ).toEqual([4]);
  expect((await from.anyone.withToken(jan.token).dropDisc(live.id, 5)).moves).toEqual([4, 5]);
  await from.stop();
}, 120_000);

it('has no token, and not the name of an erased player', () => {
  expect(asFile(lines)).toContain('"name":"Ola"');
  expect(asFile(lines)).not.toMatch(/"ff_|"kim"/i);
});

describe('import', () => {
  it.each([
    ['a byte-order mark, CRLF and blank lines', () => `\uFEFF\r\n${lines.join('\r\n \r\n')}`],
    ['UTF-16, packed', () => gzipSync(Buffer.from(`\uFEFF${asFile(lines)}`, 'utf16le'))],
  ])('takes %s', async (_, file) => {
    expect(await importInto(await createDatabase(), file())).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Imported/),
    });
  });

  describe('refuses', () => {
    let location;

    beforeAll(async () => (location = await createDatabase()));

    const edited = (index, from, to) => asFile(lines.with(index, lines.at(index).replace(from, to)));

    it.each([
      ['an empty file', () => ['\n', 'The file is empty.']],
      ['another kind of file', () => ['name,points\n', 'Line 1 is not the header of a Fourfold export.']],
      [
        'a later format',
        () => [
          edited(0, '"formatVersion":2', '"formatVersion":3'),
          'Line 1 has a format version that this Fourfold does not know. It reads up to 2.',
        ],
      ],
      [
        'an edited event',
        () => [
          `\n${edited(7, '"row":1', '"row":2')}`,
          'Line 9 has an event that does not match its hash, at position 7.',
        ],
      ],
      ['a time in another spelling', () => [edited(3, 'Z"', '+00:00"'), 'Line 4 has no valid "at".']],
      ['a missing event', () => [asFile(lines.toSpliced(5, 1)), 'Line 6 has position 6, where 5 is due.']],
      [
        'an edited player',
        () => [
          edited(-5, '"Ola"', '"Ala"'),
          `Line ${lines.length - 4} has a player who does not match their digest.`,
        ],
      ],
      [
        'a missing player',
        () => [
          asFile(lines.toSpliced(-3, 1)),
          `Line ${lines.length - 1} is not the player that is due: a line is missing, added or moved.`,
        ],
      ],
      [
        'an added field',
        () => [
          edited(2, '{', '{"note":1,'),
          `Line ${lines.length} is a trailer that does not match the lines before it: the file has been edited.`,
        ],
      ],
      [
        'a file cut between lines',
        () => [
          asFile(lines.slice(0, 20)),
          'Line 20 is the last, and it is not the trailer: the file is cut short.',
        ],
      ],
      [
        'a file cut within a line',
        () => [
          asFile(lines.slice(0, 20)).slice(0, -9),
          'Line 20 is not a JSON object: the file is cut or edited.',
        ],
      ],
      [
        'a gzip file cut at its very end',
        () => [gzipSync(asFile(lines)).subarray(0, -4), /^Line \d+ cannot be unpacked: the gzip file is cut/],
      ],
      [
        'two exports in one file',
        () => [asFile([...lines, ...lines]), `Line ${lines.length + 1} comes after the trailer.`],
      ],
      [
        'a line without end',
        () => [`${lines[0]}\n${'x'.repeat(2_000_000)}`, 'Line 2 is too long to be part of an export.'],
      ],
    ])('%s, by its line', async (_, make) => {
      const [file, complaint] = make();

      expect(await importInto(location, file)).toEqual({
        code: 1,
        stdout: '',
        stderr:
          typeof complaint === 'string'
            ? `${complaint} Nothing was imported.\n`
            : expect.stringMatching(complaint),
      });
    });

    it('a store that is not empty, which all of those have left it', async () => {
      expect((await importInto(location, asFile(lines))).code).toBe(0);

      expect((await importInto(location, asFile(lines))).stderr).toBe(
        'The store is not empty. Import needs a new database or data directory. Nothing was imported.\n',
      );
    });

    it('a file that is not there, before it makes a store', async () => {
      const directory = join(folder, 'store');

      expect((await command(['import', 'nothing.ndjson'], environmentFor({ directory })).ended).stderr).toBe(
        'Cannot read nothing.ndjson: no such file or directory.\n',
      );
      expect(existsSync(directory)).toBe(false);
    });
  });
});

describe('export', () => {
  it('writes to standard output for -, and reports beside it', async () => {
    expect(await exportFrom(club, '-')).toEqual({
      code: 0,
      stdout: asFile(lines),
      stderr: expect.stringMatching(/^Exported/),
    });
  });

  it('keeps the earlier backup if it fails', async () => {
    const [wire, backups] = [await startProxy(club.url), temporaryDirectory()];
    const earlier = `${asFile(lines)}\n`;
    writeFileSync(join(backups, 'backup'), earlier);
    wire.cutReplyAfter('"kind":"player"');

    expect(await exportFrom(wire, join(backups, 'backup'))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('cut short'),
    });
    expect([readdirSync(backups), readFileSync(join(backups, 'backup'), 'utf8')]).toEqual([
      ['backup'],
      earlier,
    ]);
  });

  it.each([
    [{}, /^Set FOURFOLD_ADMIN_TOKEN to the admin token of http/],
    [{ FOURFOLD_ADMIN_TOKEN: 'wrong' }, /does not take that admin token/],
    [{ FOURFOLD_URL: '' }, /^No server is running here, and \S+ has no store/],
    [
      { FOURFOLD_URL: '', DATABASE_URL: 'postgres://elsewhere/club' },
      /^No server is running here for DATABASE_URL/,
    ],
    [{ FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN }, /^Cannot write \S+: no such file or directory\.\n$/, 'no/backup'],
  ])('says why it cannot, with %j', async (settings, sentence, file = 'backup') => {
    const env = {
      FOURFOLD_URL: club.url,
      FOURFOLD_DATA_DIR: folder,
      PORT: String(await freePort()),
      ...settings,
    };

    expect(await command(['export', join(folder, file)], env).ended).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(sentence),
    });
  });

  it('does not replace a backup with an empty store', async () => {
    const file = join(folder, 'precious');
    writeFileSync(file, asFile(lines));

    expect((await exportFrom(await startService(), file)).stderr).toBe(
      `${file} holds ${lines.length - 6} events, and this store’s log does not begin with them, so the file is left as it is. Name a new file.\n`,
    );
    expect(readFileSync(file, 'utf8')).toBe(asFile(lines));
  });

  it('says which server it found, and does not take the embedded one for that of DATABASE_URL', async () => {
    writeFileSync(join(folder, 'admin-token'), ADMIN_TOKEN);
    const env = { FOURFOLD_DATA_DIR: folder, PORT: new URL(club.url).port };

    expect((await command(['export', '-'], env).ended).stderr).toContain(`Using the server at ${club.url}.`);
    expect(
      (await command(['export', '-'], { ...env, DATABASE_URL: 'postgres://elsewhere/club' }).ended).code,
    ).toBe(1);
  });

  it('needs no server and no token for a store in the data directory', async () => {
    await club.stop();

    const { stdout } = await command(['export', '-'], {
      FOURFOLD_DATA_DIR: club.location.directory,
      PORT: '0',
    }).ended;

    expect(stdout).toBe(asFile(lines));
  });
});
