import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** `storedMoves` is SQL that counts the moves in a contender's log, to check those that it acknowledged. */
export const CONTENDERS = [
  {
    name: 'Fourfold',
    command: ['../dist/apps/cli/src/main.js', 'serve'],
    environment: { PORT: '0', FOURFOLD_RATE_LIMIT: 'off' },
    storedMoves: `SELECT count(*) FROM events WHERE type = 'DiscDropped'`,
    settle: untilProjected,
  },
  {
    name: 'Emmett',
    command: ['emmett-server.js'],
    storedMoves: `SELECT count(*) FROM emt_messages WHERE message_type = 'DiscDropped'`,
  },
  { name: 'In memory', command: ['memory-server.js'] },
];

async function untilProjected(url) {
  for (let polls = 0; polls < 10_000; polls++) {
    const { projections } = await (await fetch(`${url}/health/ready`)).json();
    if (projections.every(({ lag }) => lag === 0)) return;
  }
  throw new Error('The projections did not catch up.');
}

export async function startProcess({ name, command, environment }, databaseUrl) {
  const child = spawn(process.execPath, command, {
    cwd: fileURLToPath(new URL('.', import.meta.url)),
    env: { ...environment, DATABASE_URL: databaseUrl },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');

  for await (const line of createInterface({ input: child.stdout })) {
    const [, url] = /is serving at (\S+)/.exec(line) ?? [];
    if (url) return { url, stop: () => (child.kill(), exited) };
  }
  throw new Error(`${name} did not start.`);
}
