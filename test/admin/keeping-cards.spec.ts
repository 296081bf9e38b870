import { beforeAll, describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  symlinkSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { startProxy } from '../support/proxy.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';

let service;
let classes = 0;

beforeAll(
  async () => void (service = await startService({ FOURFOLD_PUBLIC_URL: 'https://school.example/games' })),
);

/** An organiser with a folder of their own, and names that no other test has. */
function newClass() {
  const [folder, number] = [temporaryDirectory(), ++classes];
  const [file, data] = [join(folder, 'links.csv'), join(folder, 'data')];
  const start = (args, env) =>
    command(args, {
      FOURFOLD_URL: service.url,
      FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
      FOURFOLD_DATA_DIR: data,
      ...env,
    });
  const run = (names, flags, env) => start(['enrol', '-', ...flags], env).pipe(['name', ...names].join('\n'));
  return {
    folder,
    file,
    data,
    start,
    run,
    names: ['Róża', '=Tom', 'Ada'].map((name) => `${name} ${number}`),
    save: (names, ...flags) => run(names, ['--out', file, ...flags]),
    text: () => readFileSync(file, 'utf8'),
  };
}

/** Whom each row signs in. Its id, its code and its link must be theirs too. */
async function ownersIn(csv, options) {
  const names = [];
  for (const { id, token, link, code } of parse(csv, { columns: true, bom: true, ...options })) {
    const owner = await service.anyone.withToken(token).me();
    expect(id).toBe(owner.id);
    if (code) {
      const [address, secret] = link.split('#/account?link=');
      const devices = [
        await service.anyone.signInWithCode(code),
        await service.anyone.signInWithLink(secret),
      ];
      expect([address, ...devices.map((device) => device.id)]).toEqual([
        'https://school.example/games/',
        id,
        id,
      ]);
    } else expect(link.split('token=')[1]).toBe(token);
    names.push(owner.name);
  }
  return names;
}

/** As a run leaves its rows if it ends before it has the reply. */
const unanswered = (csv) =>
  csv.replace(/[\da-f]{8}-[\da-f-]{27}/g, (id) => `not-enrolled-yet-${id.replaceAll('-', '').slice(-19)}`);

describe('enrol --out', () => {
  it('saves private cards, and adds only those that are missing', async () => {
    const { names, save, file, text, data } = newClass();

    expect((await save(names, '--dry-run')).code).toBe(0);
    expect(existsSync(file)).toBe(false);
    expect(await save(names.slice(0, 2))).toEqual({
      code: 0,
      stdout: '',
      stderr: `Enrolled 2 players.\nThe cards are in links.csv.\n`,
    });
    const first = text();
    expect([(await save(names.slice(0, 2))).code, text()]).toEqual([0, first]);
    expect((await save(names)).stderr).toContain('Enrolled 1 player; 2 enrolled already.');

    expect(text().startsWith(first)).toBe(true);
    expect(await ownersIn(text())).toEqual(names);
    expect([statSync(file).mode & 0o777, existsSync(data)]).toEqual([0o600, false]);
  });

  it('makes a file private that has every card already', async () => {
    const { names, save, file } = newClass();
    await save(names);
    chmodSync(file, 0o644);

    await save(names);

    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  it('does not enrol a renamed player again', async () => {
    const { names, save, text } = newClass();
    await save(names);
    const first = text();
    await service.admin.renamePlayer((await service.admin.player(names[0])).id, 'Rose');

    expect((await save(names)).stderr).toContain(`"${names[0]}" is enrolled already, as "Rose".`);
    expect(text()).toBe(first);
  });

  it('refuses a name that has no card there, and leaves no file', async () => {
    const { names, save, file, text } = newClass();
    await service.admin.createPlayer(names[0]);

    expect([(await save(names)).code, existsSync(file)]).toEqual([1, false]);
    await save(names, '--skip-enrolled');
    expect(await ownersIn(text())).toEqual(names.slice(1));
  });

  it('completes the rows of a run that had no reply, also for a suspended player', async () => {
    const { names, save, file, text } = newClass();
    await save(names);
    const whole = text();
    writeFileSync(file, unanswered(whole));
    await service.admin.suspend((await service.admin.player(names[0])).id);

    expect([(await save(names)).code, text()]).toEqual([0, whole]);
  });

  it('enrols with the secrets of a run that never reached the server, and points out rows that are left', async () => {
    const { names, save, file, text } = newClass();
    const row = (name, letter) =>
      `${name},not-enrolled-yet-${letter.repeat(19)},${letter.repeat(43)},/#/account?token=${letter.repeat(43)}\n`;
    writeFileSync(file, `name,id,token,link\n${row(names[0], 'a')}${row('Left', 'b')}`);

    expect((await save(names)).stderr).toContain(`Line 3 of ${file} is no card: "Left" was not enrolled`);

    expect(await ownersIn(text().replace(row('Left', 'b').replace('\n', ',\n'), ''))).toEqual(names);
    expect((await service.anyone.withToken('a'.repeat(43)).me()).name).toBe(names[0]);
  });

  const reversed = (csv) => csv.replace(/.+/g, (line) => `${line.split(',').reverse().join(',')},note`);
  it.each([
    ['semicolons', (csv) => `\uFEFF${csv.replaceAll(',', ';').replaceAll('\n', '\r\n')}`, { delimiter: ';' }],
    ['a title', (csv) => `sep=,\nClass 4a,,,\n\n${csv}`, { from_line: 4 }],
    ['quotes and no last line end', (csv) => csv.replace(/[^,\n]+/g, '"$&"').trimEnd(), {}],
    ['other columns', reversed, {}],
    ['UTF-16', (csv) => `\uFEFF${csv.replaceAll(',', '\t')}`, { delimiter: '\t' }, 'utf16le'],
  ])('adds in the form that a spreadsheet saved: %s', async (...[, resave, form, encoding = 'utf8']) => {
    const { names, save, file, text } = newClass();
    await save(names.slice(0, 2));
    const [whole, saved] = [resave(text()), resave(unanswered(text()))];
    writeFileSync(file, saved, encoding);

    expect((await save(names)).code).toBe(0);

    const after = readFileSync(file, encoding);
    expect(after.slice(0, whole.length)).toBe(whole);
    expect(await ownersIn(after, form)).toEqual(names);
  });

  it.each([
    ['commas', ',', '', '\n', 'utf8'],
    ['semicolons', ';', '\uFEFF', '\r\n', 'utf8'],
    ['UTF-16', '\t', '\uFEFF', '\r\n', 'utf16le'],
  ])('gives a file with no codes that column, and keeps all that it held: %s', async (...form) => {
    const [, delimiter, mark, end, encoding] = form;
    const { names, save, file, folder } = newClass();
    const { id, token } = await service.admin.createPlayer(names[0]);
    const lines = [
      ['Class 4a'],
      ['name', 'id', 'token', 'link', 'note'],
      [names[0], id, token, `/#/account?token=${token}`, `"Two ""long""${end}lines"`],
    ].map((cells) => cells.join(delimiter));
    const real = join(folder, 'real.csv');
    writeFileSync(real, mark + lines.join(end), encoding);
    symlinkSync(real, file);

    expect(await save(names)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('made 1 card here, with no code'),
    });

    const after = readFileSync(real, encoding);
    const kept = mark + [lines[0], `${lines[1]}${delimiter}code`, lines[2] + delimiter, ''].join(end);
    expect(after.slice(0, kept.length)).toBe(kept);
    expect(await ownersIn(after, { delimiter, from_line: 2 })).toEqual(names);
    expect([after.match(/link=/g).length, statSync(real).mode & 0o777]).toEqual([2, 0o600]);
    expect(readdirSync(folder).sort()).toEqual(['links.csv', 'real.csv']);
  });

  it('enrols with the code and the link of a row that the server never heard of', async () => {
    const { names, save, file, text } = newClass();
    const secrets = `${'c'.repeat(43)},https://school.example/games/#/account?link=${'d'.repeat(43)},7G2KM-Q9XWD-4BT0E`;
    writeFileSync(
      file,
      `name,id,token,link,code\n${names[0]},not-enrolled-yet-${'c'.repeat(19)},${secrets}\n`,
    );

    await save(names);

    expect([await ownersIn(text()), text()]).toEqual([names, expect.stringContaining(secrets)]);
  });

  it.each([
    ['name,class\nOla,4a\n', 'It has no header with name, id, token and link.'],
    ['PK\x03\x04', 'This is a workbook'],
    ['name,id,token,link\nR\xF3\xBFa,,,\n', 'The file is not UTF-8 text.'],
  ])('leaves %j as it is, and enrols nobody', async (content, reason) => {
    const { names, save, file } = newClass();
    writeFileSync(file, content, 'latin1');

    expect(await save(names)).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
    expect(readFileSync(file, 'latin1')).toBe(content);
    expect(await refusal(service.admin.player(names[0]))).toBe('404 player-not-found');
  });

  it('refuses a file that another run is adding to', async () => {
    const { names, save, start, file, text } = newClass();
    const proxy = await startProxy(service.url);
    writeFileSync(file, '');
    const slow = start(['enrol', '-', '--out', file], { FOURFOLD_URL: proxy.url });
    const asked = proxy.loseReplyTo('players/check');
    void slow.pipe(names[0]);
    await asked;
    proxy.goMute();

    expect((await save(names)).stderr).toBe(`Another run is adding to ${file}. Wait for it to end.\n`);
    await slow.signal('SIGINT');
    await save(names);
    expect(await ownersIn(text())).toEqual(names);
  });
});

it('enrols nobody if the secrets cannot be saved first', async () => {
  const { names, run, folder, data } = newClass();
  writeFileSync(data, '');

  for (const flags of [[], ['--out', folder], ['--out', '/dev/null'], ['--out', join(folder, 'no', 'a.csv')]])
    expect(await run(names, flags)).toMatchObject({ code: 1, stdout: '' });
  expect((await run(names, ['--out', '-'])).code).toBe(2);
  expect(await refusal(service.admin.player(names[0]))).toBe('404 player-not-found');
});

it('keeps no secret that a pipe has taken, and refuses that roster a second time', async () => {
  const { names, run, data } = newClass();

  expect(await ownersIn((await run(names, [])).stdout)).toEqual(names);

  expect(readdirSync(data, { recursive: true, withFileTypes: true }).filter((e) => e.isFile())).toEqual([]);
  expect(await run(names, [])).toMatchObject({ code: 1, stdout: '' });
});

it('record --enrol saves its cards with --out too', async () => {
  const { names, start, file, text } = newClass();
  const record = (...flags) =>
    start(['record', '-', '--out', file, ...flags]).pipe(
      `first,second,moves\n${names[0]},${names[2]},1212121`,
    );

  expect((await record()).code).toBe(2);
  expect(await record('--enrol')).toMatchObject({ code: 0, stdout: '' });
  expect((await record('--enrol')).stderr).toContain('1 was there already');
  expect(await ownersIn(text())).toEqual([names[0], names[2]]);
});

it('gives kept cards that have only a token, and leaves out one whose code has been replaced', async () => {
  const { names, run, data } = newClass();
  const { items } = await service.admin.enrol(names);
  const checks = (await service.admin.checkNames(names)).items;
  const cards = items.map(({ token, code, linkSecret }, index) => ({
    nameHash: hash('sha256', checks[index].key, 'base64url'),
    secrets: index === 0 ? { token } : { token, code, linkSecret },
  }));
  mkdirSync(join(data, 'tokens/local/cards'), { recursive: true });
  writeFileSync(join(data, 'tokens/local/cards/batch.json'), JSON.stringify({ cards }));
  await service.admin.issueCards([names[1]]);

  const { stdout, stderr } = await run(names, []);

  expect(await ownersIn(stdout)).toEqual([names[0], names[2]]);
  expect(stderr).toContain(`The card of "${names[1]}" is left out`);
});

it('warns of links that open only on this computer, and enrols nobody for an address that is none', async () => {
  const { names, run } = newClass();

  expect((await run(names, [], { FOURFOLD_PUBLIC_URL: 'school.example' })).code).toBe(2);
  expect(await run(names, [], { FOURFOLD_PUBLIC_URL: 'http://localhost:3000' })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^Enrolled 3 players.\nWarning: the links point at localhost/),
  });
});
