// See docs/performance.md for the method.
import { createFullStore } from './full-store.js';
import { connectClients, playRound, takeTurns } from './load.js';
import { createDatabase, dropDatabase, FOURFOLD, queryOne, startProcess, withPostgres } from './machine.js';
import { median, table, whole } from './report.js';

const SIZES = [100_000, 1_000_000];
const ROUNDS = 9;
const CLIENTS = 64;
const WARM_UP_SECONDS = 3;
const SECONDS = 4;

const BYTES_A_MOVE = `
  SELECT pg_table_size('events') / count(*) AS log, pg_indexes_size('events') / count(*) AS indexes,
         (SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relkind = 'r' AND relname LIKE '%\\_rows') / count(*) AS models
    FROM events WHERE type = 'DiscDropped'`;

/** On a copy, so that every round begins at the same size. */
async function measure(postgres, store, round) {
  const copy = await createDatabase(postgres, store);
  const server = await startProcess(FOURFOLD, copy);
  const clients = await connectClients(server.url, CLIENTS);

  await playRound(server, clients, WARM_UP_SECONDS, 0);
  const { rate } = await playRound(server, clients, SECONDS, round);
  await server.stop();
  await dropDatabase(postgres, copy);
  return { rate, startUpMs: server.startUpMs };
}

await withPostgres(async (postgres) => {
  const stores = [];
  for (const size of SIZES) stores.push(await createFullStore(postgres, size));

  const results = await takeTurns(stores, ROUNDS, (store, round) => measure(postgres, store, round));
  const row = (name, figure) => {
    const [small, large] = results.map((rounds) => median(rounds.map((round) => round[figure])));
    return [name, whole(small), whole(large), (large / small).toFixed(2)];
  };
  console.log(
    table(
      ['Events stored', ...SIZES.map(whole), 'ratio'],
      [row('moves/s', 'rate'), row('start-up, ms', 'startUpMs')],
    ),
  );

  const bytes = Object.values(await queryOne(stores.at(-1), BYTES_A_MOVE)).map(Number);
  console.log(
    table(
      ['Bytes a move', 'log', 'its indexes', 'read models', 'in all'],
      [['', ...[...bytes, bytes.reduce((sum, part) => sum + part)].map(whole)]],
    ),
  );
});
