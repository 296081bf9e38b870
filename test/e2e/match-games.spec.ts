import { beforeAll, describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, allPages, startService } from '../support/service.js';
import { agent, deterministic, submissions } from '../support/submissions.js';

let service, env;

beforeAll(async () => {
  service = await startService();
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
    for (const [kept, text] of Object.entries(files)) expect(readFileSync(join(folder, kept), 'utf8')).toBe(text);
  });
});
