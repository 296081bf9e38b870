import { expect, it } from '@jest/globals';
import { spawn } from 'node:child_process';
import { balancedOpenings } from '#contest';
import { CLASSIC } from '#rules';
import { Book, Solver } from '#solver';
import { command } from '../support/command.js';
import { eventually } from '../support/eventually.js';
import { fromRoot } from '../support/processes.js';
import { agent, deterministic, LEFTMOST, processesWith, submissions } from '../support/submissions.js';

const ENV = { PATH: process.env.PATH, HOME: process.env.HOME };

it('thirty bots, five of them broken, finish, leave no process, and give the same table twice', async () => {
  const folder = submissions({
    ...Object.fromEntries(
      Array.from({ length: 25 }, (_, number) => [`student${number}.py`, deterministic(number)]),
    ),
    'illegal.py': agent('return 10 if obs.step > 8 else obs.board.index(0)'),
    'crash.py': agent('assert obs.step < 9', LEFTMOST),
    'syntax.py': 'def agent(:\n',
    'hang.py': `import subprocess\n${agent('subprocess.Popen(["sh", "-c", "sleep 600; :", __file__], start_new_session=True)', 'while True: pass')}`,
    'endless.py': agent('while True: print("again")'),
  });
  const run = () =>
    command(['match', folder, '--json', '--move-time', '0.5', '--spare-time', '1'], ENV).ended;

  const [first, second] = [await run(), await run()];

  const { standings } = JSON.parse(first.stdout);
  const faulty = standings.filter(({ faults }) => faults.illegal + faults.timeout + faults.crash > 0);
  expect([first.code, second.stdout, processesWith(folder)]).toEqual([0, first.stdout, []]);
  expect(standings).toMatchObject(Array(30).fill({ games: 580 }));
  expect(faulty.map(({ name }) => name).sort()).toEqual(['crash', 'endless', 'hang', 'illegal', 'syntax']);
});

it('leaves no program behind when it is killed itself', async () => {
  const folder = submissions({
    'a.py': deterministic(1),
    'b.py': deterministic(2),
    'hang.py': agent('while True: pass'),
  });
  const match = spawn(process.execPath, [fromRoot('dist/apps/cli/src/main.js'), 'match', folder], {
    env: ENV,
    stdio: 'ignore',
  });
  await eventually(() => expect(processesWith(`${folder}/hang.py`)).not.toEqual([]));

  match.kill('SIGKILL');

  await eventually(() => expect(processesWith(folder)).toEqual([]));
});

it('every balanced opening is a draw by the solver, and the first two also with no book', () => {
  const all = balancedOpenings('1', 479);
  const [withBook, alone] = [new Solver(CLASSIC), new Solver(CLASSIC, [23], new Book())];

  expect(new Set(all.map((opening) => withBook.outcome(opening)))).toEqual(new Set(['draw']));
  expect(
    all
      .filter(({ length }) => length === 5)
      .slice(0, 2)
      .map((opening) => alone.outcome(opening)),
  ).toEqual(['draw', 'draw']);
});
