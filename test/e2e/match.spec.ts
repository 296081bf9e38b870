import { describe, expect, it } from '@jest/globals';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { command } from '../support/command.js';
import { eventually } from '../support/eventually.js';
import { fromRoot } from '../support/processes.js';
import { agent, deterministic, LEFTMOST, processesWith, submissions } from '../support/submissions.js';

const ENV = { PATH: process.env.PATH, HOME: process.env.HOME };
const NO_FAULTS = { illegal: 0, timeout: 0, crash: 0 };

const match = (args, env) => command(['match', ...args], { ...ENV, ...env }).ended;

/** Each program's row by its name, and what was said beside them. */
async function results(args, env) {
  const { code, stdout, stderr } = await match(['--json', '--games', '2', ...args], env);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return { stderr, ...Object.fromEntries(JSON.parse(stdout).standings.map((row) => [row.name, row])) };
}

const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('fourfold match', () => {
  it('plays the examples, and says whether the difference is real', async () => {
    const random = `Random=node ${fromRoot('examples/bots/random.js')}`;
    const { code, stdout } = await match([random, fromRoot('examples/bots/lines.py'), '--games', '60']);

    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(
        /\n +1 +[\d.]+ +60 .* lines\n[^]*lines leads Random by \d+ Elo .* The difference is real\.\n$/,
      ),
    ]);
  });

  it('gives computer:perfect half against itself', async () => {
    const { stdout } = await match([
      'computer:perfect',
      'Computer:Perfect',
      '--games',
      '2',
      '--move-time',
      '0.001',
      '--spare-time',
      '0',
    ]);

    expect(stdout).toMatch(
      /1 +1 +2 +0 +2 +0 +0 .* computer:perfect\n +1 +1 +2 +0 +2 +0 +0 .* computer:perfect \(2\)\n\nThey are level/,
    );
  });

  it('tells a command each position, with every pair on the same openings, and does not charge its start', async () => {
    const folder = submissions({
      'a.py': deterministic(1),
      'b.py': deterministic(2),
      'log.mjs': `import { appendFileSync } from 'node:fs'; import { createInterface } from 'node:readline';
        await new Promise((resolve) => setTimeout(resolve, 1200));
        for await (const line of createInterface({ input: process.stdin })) {
          appendFileSync(process.argv[2], line + '\\n');
          console.log(' ' + (JSON.parse(line).board[0].indexOf('.') + 1) + '\\r\\n');
        }`,
      'openings.txt': '\uFEFF# Two\r\n44\r\n\r\n1 2 3\r\n',
    });
    const [log, openings] = ['log', 'openings.txt'].map((name) => join(folder, name));

    const { Log } = await results([
      `Log=node ${folder}/log.mjs ${log}`,
      folder,
      '--games',
      '4',
      '--openings',
      openings,
      '--move-time',
      '0,5',
      '--spare-time',
      '0.5',
    ]);

    const firsts = [
      ...new Map(
        linesOf(log)
          .reverse()
          .map((line) => [line.game, line]),
      ).values(),
    ];
    expect(Log).toMatchObject({ games: 8, faults: NO_FAULTS });
    expect(firsts.map(({ moves, turn }) => `${moves.join('').match(/^44|^123/)} ${turn}`).sort()).toEqual(
      ['123 green', '123 red', '44 green', '44 red'].flatMap((each) => [each, each]),
    );
    expect(firsts).toContainEqual({
      game: expect.any(String),
      columns: 7,
      rows: 6,
      connect: 4,
      board: [...Array(4).fill('.......'), '...G...', '...R...'],
      moves: [4, 4],
      turn: 'red',
      timeLeftMs: 1000,
    });
  });

  it('enters no helper module of a folder, unless it is named', async () => {
    const folder = submissions({
      'ada.py': `import math, search as s\n${agent('return s.best(obs.board)')}`,
      'search.py': 'from cells import free\ndef grid(obs): pass\ndef best(board): return free(board)\n',
      'cells.py': 'EMPTY = 0\ndef free(board): return board.index(EMPTY)\n',
      'bo.py': `import random\nimport cy\n${agent(LEFTMOST)}`,
      'cy.py': 'def choose(observation): return observation.board.index(0)\n',
      'random.py': 'my_agent = lambda seen: seen.board.index(0)\n',
      'unfinished.py': 'import unfinished\n',
    });

    const { stderr, ...rows } = await results([folder]);

    expect(Object.keys(rows).sort()).toEqual(['ada', 'bo', 'cy', 'random', 'unfinished']);
    expect(rows.ada.faults).toEqual(NO_FAULTS);
    expect(stderr).toMatch(/Not run, since other files import them.*: cells\.py, search\.py\./);
    expect(await results([join(folder, 'ada.py'), join(folder, 'cells.py')])).toHaveProperty('cells');
  });

  it('runs ConnectX agents as Kaggle does', async () => {
    const folder = submissions({
      'random.py': `import random\n${agent('return random.choice([c for c in range(5) if obs["board"][c] == 0])')}`,
      'json.py': `from random import choice\n${agent('print("x" * 200000)', LEFTMOST)}from os.path import join\n`,
      'one argument.py':
        'def helper(): pass\nagent = lambda obs: float(obs.board.index(0))\nif __name__ == "__main__": 1 / 0\n',
      'Żaneta.py': '\uFEFFfrom fresh import agent  # ż\r\n',
      'fresh.py': `import json\nmoves = []\n${agent(
        'obs = __import__("copy").deepcopy(obs)',
        'obs.board = list(obs["board"])',
        'moves.append(obs.step)',
        'open("seen", "a").write(json.dumps([__name__, moves, obs, config]) + "\\n")',
        LEFTMOST,
      )}`,
      '._fresh.py': '\0',
    });

    const { stderr, ...rows } = await results([
      folder,
      '--columns',
      '5',
      '--rows',
      '2',
      '--connect',
      '3',
      '--openings',
      'none',
    ]);

    expect(
      Object.entries(rows)
        .map(([name, { faults }]) => [name, faults])
        .sort(),
    ).toEqual(['fresh', 'json', 'one argument', 'random', 'Żaneta'].map((name) => [name, NO_FAULTS]));
    const seen = linesOf(join(folder, 'seen')).filter(([name]) => name !== 'fresh');
    expect(seen.filter(([, moves]) => moves.length === 1)).toHaveLength(8);
    expect(seen.map(([, , ...given]) => given)).toContainEqual([
      { board: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0], mark: 2, step: 1, remainingOverageTime: 10 },
      { columns: 5, rows: 2, inarow: 3, actTimeout: 2, timeout: 2 },
    ]);
    expect([stderr, readdirSync(folder).includes('__pycache__')]).toEqual([
      expect.stringContaining('with your rights'),
      false,
    ]);
  });

  it.each([
    [
      'illegal',
      agent('return 10'),
      /illegal move, in 2 games[^]*column 10, but the columns are 0 to 6\.\n.*after \d+/,
    ],
    ['illegal', agent('pass'), /illegal move[^]*It returned None/],
    [
      'crash',
      agent('print("so far")', '1 / 0'),
      /crash[^]*\| \. [^]*so far\n.*\n.*bad\.py", line 3[^]*ZeroDivisionError/,
    ],
    ['crash', agent('__import__("os")._exit(3)'), /It exited with 3/],
    ['crash', agent('return int(input())'), /EOFError/],
    ['crash', 'def agent(obs)\n', /syntax error[^]*line 1/],
    ['crash', 'from random import choice\n', /no agent/],
    ['timeout', agent('while True: pass'), /bad: timeout, [^]*within 0\.4 s/],
    ['timeout', agent('while True: print("again " * 1000)'), /endless output[^]*again/],
    ['illegal', '=yes 4', /endless output/],
    ['illegal', '=while read x; do echo thinking; echo 4; done', /printed "thinking", which is no column/],
    ['crash', '=no-such-program', /exited with 127[^]*not found/],
  ])('counts as %s, and names: %j', async (kind, source, report) => {
    const folder = submissions({
      'good.py': deterministic(1),
      ...(source[0] !== '=' && { 'bad.py': source }),
    });

    const { good, bad, stderr } = await results([
      folder,
      ...(source[0] === '=' ? [`bad${source}`] : []),
      '--move-time',
      '0.2',
      '--spare-time',
      '0.2',
    ]);

    expect([good, bad, stderr]).toMatchObject([
      { wins: 2, faults: NO_FAULTS },
      { faults: { ...NO_FAULTS, [kind]: 2 } },
      expect.stringMatching(report),
    ]);
    expect(processesWith(folder)).toEqual([]);
  });

  it.each([
    [
      'rewraps its output, as is usual on Windows',
      `import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nsys.stderr = io.TextIOWrapper(sys.stderr.buffer)\n${agent('print("ż")', LEFTMOST)}`,
    ],
    [
      'closes its output',
      `import os, sys\nprint("hello")\nsys.stdout.close()\nos.close(1)\n${agent(LEFTMOST)}`,
    ],
    ['forks', `import os, sys\n${agent('if os.fork() == 0: sys.exit(0)', 'os.wait()', LEFTMOST)}`],
    ['imports a built-in method last', `${agent(LEFTMOST)}from random import random\n`],
  ])('finds no fault in an agent that %s', async (_, source) => {
    const { mine } = await results([submissions({ 'good.py': deterministic(1), 'mine.py': source })]);

    expect(mine).toMatchObject({ games: 2, faults: NO_FAULTS });
  });

  it('charges nobody for the time in which the command itself stood still, as after Ctrl-Z', async () => {
    const folder = submissions({
      'good.py': deterministic(1),
      'mine.py': `import os, time\n${agent('open("asked", "w")', 'while not os.path.exists("go"): time.sleep(0.01)', LEFTMOST)}`,
    });
    const running = results([folder, '--move-time', '2', '--spare-time', '0']);
    await eventually(() => expect(existsSync(join(folder, 'asked'))).toBe(true));

    writeFileSync(join(folder, 'go'), '');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);

    expect((await running).mine.faults).toEqual(NO_FAULTS);
  });

  it('ends what a program leaves behind, and lets it have a helper that ends with it', async () => {
    const folder = submissions({
      'leaver.py': `import subprocess\n${agent('subprocess.Popen(["sh", "-c", "sleep 600; :", __file__], start_new_session=True)', LEFTMOST)}`,
      'tidy.py': `import subprocess\nengine = subprocess.Popen(["cat"], stdin=subprocess.PIPE)\n${agent(LEFTMOST)}`,
    });

    const { leaver, tidy, stderr } = await results([folder]);

    expect([leaver.faults, tidy.faults, processesWith(folder)]).toEqual([
      { ...NO_FAULTS, crash: 1 },
      NO_FAULTS,
      [],
    ]);
    expect(stderr).toContain('leaver: process left behind');
  });

  it('asks no more a program that has never answered in time', async () => {
    const folder = submissions({
      'good.py': deterministic(1),
      'hang.py': agent('open("asked", "a").write("1\\n")', 'while True: pass'),
    });

    const { hang, stderr } = await results([
      folder,
      '--games',
      '200',
      '--move-time',
      '0.3',
      '--spare-time',
      '0',
      '--concurrency',
      '1',
    ]);

    expect([hang.faults.timeout, linesOf(join(folder, 'asked')).length, stderr]).toEqual([
      200,
      3,
      expect.stringContaining('was asked no more'),
    ]);
  });

  it('gives programs no secret, and puts --wrap before the whole of each command', async () => {
    const folder = submissions({
      'a.py': `import json, os\n${agent('open("env", "w").write(json.dumps(dict(os.environ)))', LEFTMOST)}`,
    });
    const secrets = {
      FOURFOLD_TOKEN: 'hush',
      DATABASE_URL: 'hush',
      PGPASSWORD: 'hush',
      STORE: 'postgres://hush',
      OPENAI_API_KEY: 'hush',
    };

    const { B } = await results(
      [folder, 'B=true && while read x; do echo $COLUMN; done', '--wrap', 'env COLUMN=9'],
      { ...secrets, JAVA_OPTS: '-Xss4m' },
    );

    const env = readFileSync(join(folder, 'env'), 'utf8');
    expect([env.includes('hush'), JSON.parse(env), B.faults.illegal]).toMatchObject([
      false,
      { COLUMN: '9', JAVA_OPTS: '-Xss4m' },
      2,
    ]);
  });

  it('prints the table so far at Ctrl-C, without the games that were under way', async () => {
    const stalls = [
      'open("games", "a").write(".")',
      'if len(open("games").read()) > 2:',
      '    open("stalled", "w"); __import__("time").sleep(600)',
    ];
    const folder = submissions({
      'a.py': deterministic(1),
      'b.py': `${stalls.join('\n')}\n${deterministic(2)}`,
    });
    const running = command(['match', folder, '--concurrency', '1', '--json'], ENV);
    await eventually(() => expect(existsSync(join(folder, 'stalled'))).toBe(true));

    const { code, stdout, stderr } = await running.signal('SIGINT');

    expect([code, JSON.parse(stdout).standings, processesWith(folder)]).toMatchObject([
      130,
      Array(2).fill({ games: 2, faults: NO_FAULTS }),
      [],
    ]);
    expect(stderr).toContain('Stopped after 2 of 20 games.');
  });

  it.each([
    [['computer:easy'], 'needs two programs'],
    [['computer:easy', 'computer:genius'], 'level must be one of'],
    [['computer:easy', 'missing.py'], 'There is no missing.py.'],
    [['computer:easy', 'java -jar bot.jar'], 'NAME=COMMAND'],
    [['computer:easy', submissions({ 'notes.txt': '' })], 'has no .py file'],
    [['computer:easy', 'computer:easy', '--games', '3'], 'an even number'],
    [['computer:easy', 'computer:easy', '--move-time', 'soon'], 'It must be seconds'],
    [
      ['computer:easy', 'computer:easy', '--openings', join(submissions({ o: '44\n1212121' }), 'o')],
      'That game is over',
    ],
    [
      ['computer:easy', 'computer:easy', '--openings', join(submissions({ o: '403' }), 'o')],
      'There is no column 0',
    ],
  ])('refuses %j', async (args, why) => {
    expect(await match(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(why) });
  });

  it('says so if there is no Python', async () => {
    const { code, stderr } = await match([submissions({ 'a.py': '', 'b.py': '' })], {
      FOURFOLD_PYTHON: '/no/python',
    });

    expect([code, stderr]).toEqual([1, expect.stringContaining('needs Python 3')]);
  });
});
