import { beforeAll, describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { startProxy } from '../support/proxy.js';
import { ADMIN_TOKEN, allPages, startService } from '../support/service.js';
import { agent, deterministic, submissions } from '../support/submissions.js';

let service, env;

beforeAll(async () => {
  service = await startService({ FOURFOLD_MAX_BOARD_SIDE: '30' });
  env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    FOURFOLD_URL: service.url,
    FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
    FOURFOLD_DATA_DIR: temporaryDirectory(),
  };
});

const fourfold = (args, changes) => command(args, { ...env, ...changes }).ended;
const newFile = () => join(temporaryDirectory(), 'games.csv');
const rowsOf = (file) => parse(readFileSync(file), { columns: true, bom: true });
const gamesOf = async (player) =>
  (await allPages((page) => service.anyone.games({ ...page, player }), 100)).flat().reverse();

/** It leaves the file `ran` in its folder. */
const TELLTALE = `open("ran", "w")\n${deterministic(1)}`;

/** In its third game it leaves the file `waiting`, and waits for the file `go`. */
const WAITER = `import os, time
open("games", "a").write(".")
if len(open("games").read()) == 3:
    open("waiting", "w")
    while not os.path.exists("go"): time.sleep(0.02)
${deterministic(2)}`;

async function untilThirdGame(folder, args) {
  const running = command(['match', folder, '--concurrency', '1', '--games', '4', ...args], env);
  await eventually(() => expect(existsSync(join(folder, 'waiting'))).toBe(true));
  return running;
}

describe('fourfold match --out', () => {
  it('writes the games in the order of the schedule, as fourfold record reads them', async () => {
    const folder = submissions({
      '=1+1.py': deterministic(1),
      'first.py': `__import__("time").sleep(0.1)\n${deterministic(2)}`,
      'Żaneta, 2b.py': 'def agent(obs)\n',
    });
    const file = newFile();

    expect(await fourfold(['match', folder, '--games', '2', '--out', file])).toMatchObject({ code: 0 });

    const rows = rowsOf(file);
    expect(rows.map(({ first, second, fault }) => [first, second, fault])).toEqual([
      ["'=1+1", 'first', ''],
      ['first', "'=1+1", ''],
      ['first', 'Żaneta, 2b', 'syntax error'],
      ['Żaneta, 2b', 'first', 'syntax error'],
      ["'=1+1", 'Żaneta, 2b', 'syntax error'],
      ['Żaneta, 2b', "'=1+1", 'syntax error'],
    ]);
    expect(rows.slice(2).map(({ winner }) => winner)).toEqual(['first', 'second', 'first', 'second']);
    expect(readFileSync(file, 'utf8')).toMatch(/^\uFEFFfirst,second,moves,winner,/);
    expect(await fourfold(['record', file, '--enrol'])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Recorded 6 games'),
    });
    expect((await gamesOf('=1+1')).map(({ moves, openingDiscs }) => [moves.join(' '), openingDiscs])).toEqual(
      [0, 1, 4, 5].map((row) => [rows[row].moves, Number(rows[row].openingDiscs)]),
    );
  });

  it('writes games that a fault ended after one move or none, on a wide board, over its earlier file', async () => {
    const folder = submissions({ 'edge.py': agent('return 11'), 'beyond.py': agent('return 12') });
    const file = newFile();
    const args = ['match', folder, '--columns', '12', '--openings', 'none', '--out', file, '--games'];

    await fourfold([...args, '4']);
    await fourfold([...args, '2']);

    expect(readFileSync(file, 'utf8').split('\n')).toEqual([
      'first,second,moves,winner,columns,rows,connect,openingDiscs,fault',
      'beyond,edge,,second,12,6,4,0,illegal move',
      'edge,beyond,12,first,12,6,4,0,illegal move',
      '',
    ]);
    expect(await fourfold(['record', file, '--enrol'])).toMatchObject({ code: 0 });
    expect((await gamesOf('edge')).map(({ moves }) => moves)).toEqual([[], [12]]);
  });

  it('writes what was played before Ctrl-C', async () => {
    const file = newFile();
    const running = await untilThirdGame(submissions({ 'a.py': TELLTALE, 'b.py': WAITER }), ['--out', file]);

    expect([(await running.signal('SIGINT')).code, rowsOf(file).length]).toEqual([130, 2]);
  });

  it.each([
    ['a.py', 'is not the games file of a match'],
    ['club.csv', 'is not the games file of a match'],
    ['no/games.csv', 'Cannot write'],
    ['.', 'Cannot write'],
  ])('refuses %s before the first game', async (name, why) => {
    const files = { 'a.py': TELLTALE, 'club.csv': 'first,second,moves,winner\nOla,Jan,,first\n' };
    const folder = submissions(files);

    const { code, stderr } = await fourfold(['match', folder, 'computer:easy', '--out', join(folder, name)]);

    expect([code, stderr, existsSync(join(folder, 'ran'))]).toEqual([1, expect.stringContaining(why), false]);
    for (const [kept, text] of Object.entries(files))
      expect(readFileSync(join(folder, kept), 'utf8')).toBe(text);
  });
});

describe('fourfold match --record', () => {
  const keptFiles = () => readdirSync(join(env.FOURFOLD_DATA_DIR, 'matches'));

  it('stores the games among bots, once, though replies are lost and the match is run again', async () => {
    const folder = submissions({ 'Ada.py': deterministic(1), 'Bob.py': deterministic(2), 'Cy.py': '' });
    const [proxy, ada, file] = [await startProxy(service.url), await service.registerBot('ada'), newFile()];
    const args = ['match', folder, '--games', '4', '--record', '--url', proxy.url];
    const lost = proxy.loseReplyTo('"tokens"').then(() => proxy.loseReplyTo('"openingDiscs"'));

    const first = await fourfold([...args, '--json']);
    await lost;
    const again = await fourfold([...args, '--out', file]);
    const fromFile = await fourfold(['record', file]);

    expect([first, JSON.parse(first.stdout).standings.length, keptFiles()]).toMatchObject([
      { code: 0, stderr: expect.stringMatching(/Enrolled 2 bots: Bob, Cy\.[^]*#\/ranking\?players=bots/) },
      3,
      [],
    ]);
    for (const said of [again.stderr, fromFile.stdout]) expect(said).toContain('12 were there already');
    const games = await gamesOf('Bob');
    expect([games.length, (await service.anyone.player('Cy')).bot]).toEqual([8, true]);
    const { moves } = await ada.analysis(games[0].id);
    expect(moves.filter(({ given }) => given)).toHaveLength(Number(rowsOf(file)[0].openingDiscs));
  });

  it('keeps the games in a file if the server goes away, and says how to record them', async () => {
    const folder = submissions({ 'Di.py': TELLTALE, 'Ed.py': WAITER });
    const proxy = await startProxy(service.url);
    const running = await untilThirdGame(folder, ['--record', '--url', proxy.url]);
    proxy.goDown();
    writeFileSync(join(folder, 'go'), '');

    const { code, stdout, stderr } = await running.ended;
    proxy.comeBack();
    const advised = /^ {2}fourfold (record .*)$/m.exec(stderr)[1].split(' ');

    expect([code, stdout, await gamesOf('Di')]).toEqual([1, expect.stringContaining('Rank'), []]);
    expect([(await fourfold(advised)).code, (await gamesOf('Di')).length]).toEqual([0, 4]);
  });

  it('records nothing at Ctrl-C, and keeps what was played', async () => {
    const running = await untilThirdGame(submissions({ 'Fay.py': TELLTALE, 'Gus.py': WAITER }), ['--record']);

    const { code, stderr } = await running.signal('SIGINT');

    const [, file] = /fourfold record (\S+)/.exec(stderr);
    expect([code, rowsOf(file).length, await gamesOf('Fay')]).toEqual([130, 2, []]);
  });

  describe('refuses, before the first game and with nobody enrolled,', () => {
    beforeAll(async () => {
      await service.register('Hanna');
      await service.admin.suspend((await service.registerBot('Idle')).id);
    });

    it.each([
      ['a person’s name', ['hanna=computer:easy'], {}, '"hanna" is a person’s name'],
      ['a suspended bot', ['Idle=computer:easy'], {}, '"Idle" is suspended'],
      ['what is no name', [`${'x'.repeat(41)}=computer:easy`], {}, 'cannot be a name'],
      ['names that clash', ['Ｊo=computer:easy'], {}, 'are one name'],
      [
        'a board that the server does not take',
        ['computer:easy', '--columns', '31'],
        {},
        'at most 30 columns',
      ],
      [
        'a board with too many cells',
        ['computer:easy', '--columns', '40', '--rows', '40'],
        {},
        '1,000 moves',
      ],
      ['a wrong token', ['computer:easy'], { FOURFOLD_ADMIN_TOKEN: 'another-token' }, 'admin token'],
    ])('%s', async (_, args, changes, why) => {
      const folder = submissions({ 'Jo.py': TELLTALE });

      const { code, stderr } = await fourfold(['match', folder, ...args, '--record'], changes);

      expect([code, stderr, existsSync(join(folder, 'ran'))]).toEqual([
        1,
        expect.stringContaining(why),
        false,
      ]);
      expect((await service.admin.checkNames(['Jo'])).items[0].player).toBeNull();
    });
  });

  it('takes --url only with --record', async () => {
    expect(await fourfold(['match', 'computer:easy', 'computer:easy', '--url', service.url])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('give --record too'),
    });
  });

  it('can be left to fourfold record, which enrols bots if asked to', async () => {
    const file = newFile();
    await fourfold(['match', 'Kit=computer:easy', 'Lu=computer:easy', '--games', '2', '--out', file]);

    const codes = [
      (await fourfold(['record', file, '--bot'])).code,
      (await fourfold(['record', file, '--bot', '--enrol'])).code,
    ];

    expect([codes, (await service.anyone.player('Kit')).bot]).toEqual([[2, 0], true]);
  });
});
