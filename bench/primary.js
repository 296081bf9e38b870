// See docs/performance.md for the method.

import { randomBytes, randomUUID } from 'node:crypto';
import pg from 'pg';
import { appendBatch } from '../dist/libs/event-store/src/postgres/append-sql.js';
import { encodeAppend } from '../dist/libs/event-store/src/postgres/encode-append.js';
import { Aggregates, EMPTY_HEAD } from '../dist/libs/event-store/src/index.js';
import { createDatabase, FOURFOLD, startProcess, withPostgres } from './machine.js';
import { median, table, whole } from './report.js';

const NODES = 4;
const ROUNDS = 3;
const BATCHES = 300;
const MOVES_A_GAME = 20;

const aggregates = new Aggregates();
const hex = () => randomBytes(32).toString('hex');

/** What one node would send: in each batch, one more move in each of its games. */
function batchesOf(size) {
  let games;
  return Array.from({ length: BATCHES }, (_, batch) => {
    const expectedVersion = batch % MOVES_A_GAME;
    if (expectedVersion === 0)
      games = Array.from({ length: size }, () => ({ id: randomUUID(), actor: randomUUID() }));
    const events = [{ type: 'DiscDropped', data: { color: 'red', column: 4, row: 1 } }];
    const appends = games.map(({ id, actor }) => ({
      streams: [{ stream: `game-${id}`, expectedVersion, events }],
      at: new Date(),
      actor,
      requestId: randomUUID(),
      key: { keyHash: hex(), fingerprint: hex() },
    }));
    return appendBatch(
      appends.map((append) => encodeAppend(append, aggregates)),
      EMPTY_HEAD,
    );
  });
}

async function appendsASecond(pool, size) {
  const work = Array.from({ length: NODES }, () => batchesOf(size));
  const start = performance.now();
  await Promise.all(
    work.map(async (batches) => {
      for (const { sql, parameters } of batches) {
        const { rows } = await pool.query(sql, parameters);
        if (rows[0].result.failed.length > 0) throw new Error('An append was refused.');
      }
    }),
  );
  return (1000 * NODES * BATCHES * size) / (performance.now() - start);
}

await withPostgres(async (postgres) => {
  const url = await createDatabase(postgres);
  // It only migrates.
  await (await startProcess(FOURFOLD, url)).stop();
  const pool = new pg.Pool({ connectionString: url, max: NODES });

  const rows = [];
  for (const size of [1, 8, 64]) {
    const rates = [];
    while (rates.length < ROUNDS) rates.push(await appendsASecond(pool, size));
    rows.push([
      String(size),
      whole(median(rates)),
      `${whole(Math.min(...rates))} to ${whole(Math.max(...rates))}`,
    ]);
  }
  await pool.end();
  console.log(table(['Batch', 'appends/s', 'range'], rows));
});
