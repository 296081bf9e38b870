// Servers that take turns under one load of moves.

import { parseArgs } from 'node:util';
import { connectClients, playRound, takeTurns } from './load.js';
import { createDatabase, queryOne, startProcess } from './machine.js';

const CLIENT_COUNTS = [64, 1];

export function readFlags(options) {
  const { values } = parseArgs({
    options: {
      rounds: { type: 'string', default: '5' },
      seconds: { type: 'string', default: '5' },
      ...options,
    },
  });
  const [rounds, seconds] = [Number(values.rounds), Number(values.seconds)];
  if (!(Number.isInteger(rounds) && rounds >= 1 && seconds > 0))
    throw new Error('--rounds and --seconds take numbers from 1.');
  return { ...values, rounds, seconds };
}

export async function compete(postgres, contenders, { rounds, seconds }, report) {
  console.log(`Medians of ${rounds} rounds of ${seconds} s.`);

  const servers = [];
  for (const contender of contenders) servers.push(await enter(contender, postgres));

  for (const count of CLIENT_COUNTS) {
    const results = await takeTurns(servers, rounds, (server, round) =>
      measure(server, count, seconds, round),
    );
    console.log(report(count, Object.fromEntries(servers.map(({ name }, index) => [name, results[index]]))));
  }

  for (const server of servers.filter(({ storedMoves }) => storedMoves)) await requireStored(server);
  console.log('\nEvery acknowledged move is in its log.');
}

async function enter(contender, postgres) {
  const databaseUrl = await createDatabase(postgres);
  const { url, usage } = await startProcess(contender, databaseUrl);
  const clients = await connectClients(url, Math.max(...CLIENT_COUNTS));

  return {
    ...contender,
    ...(await contender.begin?.(url)),
    url,
    usage,
    databaseUrl,
    clients,
    acknowledged: 0,
  };
}

async function measure(server, clientCount, seconds, round) {
  const before = await server.usage();
  const [result, otherMoves = 0] = await Promise.all([
    playRound(server, server.clients.slice(0, clientCount), seconds, round),
    server.playFor?.(seconds),
  ]);
  const after = await server.usage();

  server.acknowledged += result.moves + otherMoves;
  return { ...result, cpuMsPerMove: (after.cpuMs - before.cpuMs) / result.moves };
}

async function requireStored({ name, databaseUrl, storedMoves, acknowledged }) {
  const { count } = await queryOne(databaseUrl, storedMoves);
  if (Number(count) !== acknowledged)
    throw new Error(`${name} acknowledged ${acknowledged} moves, and stored ${count}.`);
}
