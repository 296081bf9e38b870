// See docs/performance.md for the method.

import { parseArgs } from 'node:util';
import { CONTENDERS } from './contenders.js';
import { connectClients, playRound, takeTurns } from './load.js';
import { createDatabase, queryOne, startProcess, withPostgres } from './machine.js';
import { report } from './report.js';

const CLIENT_COUNTS = [64, 1];

const { values: flags } = parseArgs({
  options: { rounds: { type: 'string', default: '5' }, seconds: { type: 'string', default: '5' } },
});
const [rounds, seconds] = [Number(flags.rounds), Number(flags.seconds)];
if (!(Number.isInteger(rounds) && rounds >= 1 && seconds > 0))
  throw new Error('--rounds and --seconds take numbers from 1.');

async function enter(contender, postgres) {
  const databaseUrl = await createDatabase(postgres);
  const { url } = await startProcess(contender, databaseUrl);
  const clients = await connectClients(url, Math.max(...CLIENT_COUNTS));

  return { ...contender, url, databaseUrl, clients, acknowledged: 0 };
}

async function compare(contenders, clientCount) {
  const results = await takeTurns(contenders, rounds, async (contender, round) => {
    const result = await playRound(contender, contender.clients.slice(0, clientCount), seconds, round);
    contender.acknowledged += result.moves;
    return result;
  });
  return Object.fromEntries(contenders.map(({ name }, index) => [name, results[index]]));
}

async function requireStored({ name, databaseUrl, storedMoves, acknowledged }) {
  const { count } = await queryOne(databaseUrl, storedMoves);
  if (Number(count) !== acknowledged)
    throw new Error(`${name} acknowledged ${acknowledged} moves, and stored ${count}.`);
}

await withPostgres(async (postgres) => {
  console.log(`Medians of ${rounds} rounds of ${seconds} s.`);

  const contenders = [];
  for (const contender of CONTENDERS) contenders.push(await enter(contender, postgres));
  for (const clientCount of CLIENT_COUNTS)
    console.log(report(clientCount, await compare(contenders, clientCount)));

  for (const contender of contenders.filter(({ storedMoves }) => storedMoves)) await requireStored(contender);
  console.log('\nEvery acknowledged move is in its log.');
});
