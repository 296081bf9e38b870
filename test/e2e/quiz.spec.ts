import { describe, expect, it } from '@jest/globals';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { questionsFor } from '#contest';
import { command } from '../support/command.js';
import { eventually } from '../support/eventually.js';
import { fromRoot } from '../support/processes.js';
import { agent, LEFTMOST, processesWith, submissions } from '../support/submissions.js';

const ENV = { PATH: process.env.PATH, HOME: process.env.HOME };

const quiz = (...args) => command(['quiz', ...args], ENV).ended;

describe('fourfold quiz', () => {
  it('gives computer:perfect full marks, a random program some, and a broken one none', async () => {
    const folder = submissions({ 'broken.py': agent('return 10') });
    const random = `Random=node ${fromRoot('examples/bots/random.js')}`;

    const { code, stdout, stderr } = await quiz(folder, random, 'computer:perfect', '--json');

    const { programs } = JSON.parse(stdout);
    expect([code, programs]).toEqual([
      0,
      [
        { name: 'computer:perfect', positions: 200, kept: 200 },
        { name: 'Random', positions: 200, kept: expect.any(Number) },
        { name: 'broken', positions: 200, kept: 0 },
      ],
    ]);
    expect(programs[1].kept).toBeGreaterThan(30);
    expect(programs[1].kept).toBeLessThan(140);
    expect(stderr).toMatch(/broken: illegal move, in 200 positions\.[^]*column 10[^]*It was (red|green)/);
  });

  it('asks each position as a game of its own, and lists those that were missed', async () => {
    const folder = submissions({
      'log.mjs': `import { appendFileSync } from 'node:fs'; import { createInterface } from 'node:readline';
        for await (const line of createInterface({ input: process.stdin })) {
          appendFileSync(process.argv[2], line + '\\n');
          console.log(JSON.parse(line).board[0].indexOf('.') + 1);
        }`,
    });
    const log = join(folder, 'log');
    const questions = questionsFor('x', 12);

    const { stdout } = await quiz(`Left=node ${folder}/log.mjs ${log}`, '--positions', '12', '--seed', 'x');

    const asked = readFileSync(log, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const missed = questions.flatMap(({ moves, outcome, keeping }) => {
      const played =
        asked.find((position) => position.moves.join() === moves.join()).board[0].indexOf('.') + 1;
      return keeping.includes(played)
        ? []
        : `${played} ${outcome} ${keeping.join(' ')} ${moves.join('') || 'none'}`;
    });
    const lines = stdout.split('\n').map((line) => line.trim().replace(/ +/g, ' '));
    expect([asked.length, new Set(asked.map(({ game }) => game)).size]).toEqual([12, 12]);
    expect(lines.filter((line) => / (win|draw) \d/.test(line)).sort()).toEqual(missed.sort());
    expect(lines).toContainEqual(
      expect.stringMatching(`^${12 - missed.length}/12 \\d+% \\d/4 \\d/4 \\d/4 Left$`),
    );
  });

  it('goes on after a fault', async () => {
    const folder = submissions({
      'late.py': agent('if obs.step >= 28: __import__("os")._exit(3)', LEFTMOST),
    });

    const { stdout, stderr } = await quiz(folder, '--positions', '9');

    expect([stdout.match(/^ *crash +(win|draw) /gm).length, stdout, stderr]).toEqual([
      3,
      expect.stringMatching(/\d\/9 .* 0\/3 +late \(faults: 3\)/),
      expect.stringMatching(/late: crash, in 3 positions[^]*exited with 3/),
    ]);
  });

  it('prints the marks so far at Ctrl-C', async () => {
    const stalls = 'if obs.step >= 28: open("stalled", "w"); __import__("time").sleep(600)';
    const folder = submissions({ 'a.py': agent(stalls, LEFTMOST) });
    const running = command(['quiz', folder, '--positions', '9', '--concurrency', '1', '--json'], ENV);
    await eventually(() => expect(existsSync(join(folder, 'stalled'))).toBe(true));

    const { code, stdout, stderr } = await running.signal('SIGINT');

    expect([code, JSON.parse(stdout).programs, stderr, processesWith(folder)]).toMatchObject([
      130,
      [{ positions: 2 }],
      expect.stringContaining('Stopped after 2 of 9 answers.'),
      [],
    ]);
  });

  it.each(['0', 'all', '5001'])('refuses %s positions', async (count) => {
    expect(await quiz('computer:easy', '--positions', count)).toMatchObject({ code: 2, stdout: '' });
  });
});
