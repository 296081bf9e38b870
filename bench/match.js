// See docs/performance.md for the method.

import { parse } from 'csv-parse/sync';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { median, table, whole } from './report.js';

const [ROUNDS, GAMES] = [3, 10_000];
const CLI = fileURLToPath(new URL('../dist/apps/cli/src/main.js', import.meta.url));
const PYTHON = process.env.FOURFOLD_PYTHON ?? 'python3';

const AGENT = `import random
def agent(observation, configuration):
    return random.choice([c for c in range(configuration.columns) if observation.board[c] == 0])
`;

const BARE = `import json, random, sys
for line in sys.stdin:
    board = json.loads(line)["board"]
    sys.stdout.write("%d\\n" % random.choice([c for c in range(7) if board[c] == 0]))
    sys.stdout.flush()
`;

const folder = mkdtempSync(join(tmpdir(), 'fourfold-bench-'));
for (const name of ['one.py', 'other.py']) writeFileSync(join(folder, name), AGENT);

/** Moves a second. It has no referee, no clock and no new game: it only fills one board after another. */
async function barePipe(moves) {
  const start = performance.now();
  const programs = [0, 1].map(() => spawn(PYTHON, ['-c', BARE], { stdio: ['pipe', 'pipe', 'inherit'] }));
  const answers = programs.map(({ stdout }) => createInterface({ input: stdout })[Symbol.asyncIterator]());
  const board = Array(42);
  for (let move = 0; move < moves; move++) {
    if (move % 20 === 0) board.fill(0);
    programs[move % 2].stdin.write(`${JSON.stringify({ board, mark: 1 + (move % 2) })}\n`);
    const column = Number((await answers[move % 2].next()).value);
    board[board.findLastIndex((cell, index) => cell === 0 && index % 7 === column)] = 1 + (move % 2);
  }
  await Promise.all(programs.map((program) => once(program.stdin.end() && program, 'exit')));
  return (1000 * moves) / (performance.now() - start);
}

/** The whole command, with its start. Its games file tells how many moves the agents made. */
function match(concurrency) {
  const [out, start] = [join(folder, 'games.csv'), performance.now()];
  const programs = ['one.py', 'other.py'].map((name) => join(folder, name));
  execFileSync(
    process.execPath,
    [CLI, 'match', ...programs, '--games', GAMES, '--concurrency', concurrency, '--out', out].map(String),
    { stdio: 'pipe' },
  );
  const seconds = (performance.now() - start) / 1000;
  const games = parse(readFileSync(out), { columns: true, bom: true });
  const moves = games.reduce((sum, game) => sum + game.moves.split(' ').length - game.openingDiscs, 0);
  rmSync(out);
  return { moves, aSecond: moves / seconds, games: GAMES / seconds };
}

const rounds = [];
while (rounds.length < ROUNDS) {
  const [one, all] = [match(1), match(availableParallelism())];
  rounds.push({ one, all, bare: { aSecond: await barePipe(one.moves) } });
}
rmSync(folder, { recursive: true });

const row = (label, key) => [
  label,
  whole(median(rounds.map((round) => round[key].aSecond))),
  key === 'bare' ? '' : whole(median(rounds.map((round) => round[key].games))),
  median(rounds.map((round) => round[key].aSecond / round.bare.aSecond)).toFixed(2),
];
console.log(
  table(
    ['', 'moves a second', 'games a second', 'of the bare pipe'],
    [row('Bare pipe', 'bare'), row('match, one game at a time', 'one'), row('match', 'all')],
  ),
);
