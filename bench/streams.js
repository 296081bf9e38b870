// See docs/performance.md for the method.

import { setTimeout as sleep } from 'node:timers/promises';
import { connectClient } from './load.js';
import { createDatabase, FOURFOLD, startProcess, withPostgres } from './machine.js';
import { countQueries } from './query-counter.js';
import { percentile, table, whole } from './report.js';
import { spectate } from './spectator.js';

const SECONDS = 20;

const CASES = [
  { streams: 10, games: 10, tables: 100, movesASecond: 100, nodes: 1 },
  { streams: 5000, games: 100, tables: 100, movesASecond: 100, nodes: 1 },
  { streams: 5000, games: 100, tables: 100, movesASecond: 100, nodes: 2 },
  { streams: 5000, games: 1, tables: 1, movesASecond: 1.5, nodes: 1 },
];

/** Columns are filled one by one on a board where that wins nothing for 36 moves. */
const ENDLESS = { columns: 7, rows: 6, connect: 7 };
const columnOfMove = (index) => 1 + Math.floor(index / ENDLESS.rows);

async function measure(postgres, { streams, games, tables, movesASecond, nodes }) {
  const database = await createDatabase(postgres);
  const counter = await countQueries(database);
  const watched = await startProcess(FOURFOLD, counter.url);
  const played = nodes === 1 ? watched : await startProcess(FOURFOLD, database);

  const boards = [];
  while (boards.length < tables) {
    const client = await connectClient(played.url);
    const { id } = await client.post('/v1/games', client.tokens[0], ENDLESS);
    await client.post(`/v1/games/${id}/join`, client.tokens[1], {});
    boards.push({ id, client, sentAt: [] });
  }

  const [latencies, sockets] = [[], []];
  const queriesAtStart = counter.count;
  while (sockets.length < streams) {
    const board = boards[sockets.length % games];
    let next = 2;
    sockets.push(
      await spectate(watched.url, `/v1/games/${board.id}/stream`, '', (version) => {
        if (version !== next++) throw new Error(`A spectator got version ${version} out of turn.`);
        if (version > 2) latencies.push(performance.now() - board.sentAt[version - 3]);
      }),
    );
  }
  await sleep(1000);

  // Moves leave on a timetable, whether or not the last has been answered.
  const [start, queriesBefore, replies] = [performance.now(), counter.count, []];
  for (let move = 0; move < SECONDS * movesASecond; move++) {
    await sleep(start + (1000 * move) / movesASecond - performance.now());
    const { id, client, sentAt } = boards[move % tables];
    const index = sentAt.push(performance.now()) - 1;
    replies.push(
      client.post(`/v1/games/${id}/moves`, client.tokens[index % 2], { column: columnOfMove(index) }),
    );
  }
  await Promise.all(replies);
  await sleep(start + (SECONDS + 1) * 1000 - performance.now());
  const queries = counter.count - queriesBefore;

  const expected = (streams * SECONDS * movesASecond) / tables;
  if (latencies.length !== expected) throw new Error(`${latencies.length} of ${expected} messages arrived.`);
  const megabytes = await watched.stop();
  if (played !== watched) await played.stop();
  await Promise.all(boards.map(({ client }) => client.close()));

  return [
    `${whole(streams)} on ${games} of ${tables} games${nodes === 1 ? '' : ', played on another node'}`,
    String(movesASecond),
    ...[0.5, 0.99].map((share) => percentile(latencies, share).toFixed(1)),
    whole(megabytes),
    whole(queries),
    whole(queriesBefore - queriesAtStart),
  ];
}

await withPostgres(async (postgres) => {
  const rows = [];
  for (const scenario of CASES) rows.push(await measure(postgres, scenario));
  console.log(
    table(['Streams', 'moves/s', 'p50 ms', 'p99 ms', 'peak MB', 'queries in play', 'while opening'], rows),
  );
  console.log('\nEvery spectator got every move of their game, once and in order.');
});
