// See docs/performance.md for the method.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { LATEST_RELEASE } from '../test/support/releases.js';
import { readFlags } from './contest.js';
import { connectClients, playUntil, takeTurns } from './load.js';
import { atEnd, createDatabase, queryOne, startProcess, withPostgres } from './machine.js';
import { median, percentile, table, whole } from './report.js';
import { buildsAgainst } from './rival-build.js';
import { spectate } from './spectator.js';

const {
  against,
  rounds,
  seconds: SECONDS,
} = readFlags({ against: { type: 'string', default: LATEST_RELEASE } });

const TABLES = 64;
const SPECTATORS = 500;
const DASHBOARD_EVERY_MS = 250;
const LAG_EVERY_MS = 20;

// The age of the oldest event that a projection lacks. Asked of Postgres, since a read would hurry the projection.
const LAG = `
  SELECT projection,
         coalesce((SELECT 1000 * extract(epoch FROM clock_timestamp() - at)::float8
                     FROM events WHERE position = checkpoints.position + 1), 0) AS ms
    FROM checkpoints WHERE state = 'live' AND projection IN ('games', 'rankings')`;

async function timed(times, call) {
  const start = performance.now();
  const result = await call();
  times.push(performance.now() - start);
  return result;
}

async function every(milliseconds, deadline, call) {
  while (performance.now() < deadline) await Promise.all([call(), sleep(milliseconds)]);
}

async function measure({ tables, dashboard, database }, seconds) {
  const deadline = performance.now() + seconds * 1000;
  const [moves, reads, polls, lag] = [[], [], [], { games: [], rankings: [] }];

  await Promise.all([
    ...tables.map((client, index) =>
      playUntil(deadline, client, 1 + index, moves, async ({ id, version }) => {
        const game = await timed(reads, () => client.get(`/v1/games/${id}`));
        if (game.version !== version) throw new Error('A read lacked the move before it.');
      }),
    ),
    every(DASHBOARD_EVERY_MS, deadline, () => timed(polls, () => dashboard.get('/v1/rankings'))),
    every(LAG_EVERY_MS, deadline, async () => {
      for (const { projection, ms } of (await database.query({ name: 'lag', text: LAG })).rows)
        lag[projection].push(ms);
    }),
  ]);
  return {
    Move: moves,
    'Read of the game': reads,
    'Read of the ranking': polls,
    'Lag of games': lag.games,
    'Lag of rankings': lag.rankings,
  };
}

async function enter(build, postgres) {
  const databaseUrl = await createDatabase(postgres);
  const { url } = await startProcess(build, databaseUrl);
  const [dashboard, ...tables] = await connectClients(url, 1 + TABLES);
  const database = new pg.Client(databaseUrl);
  await database.connect();
  atEnd(() => database.end());

  const heard = Array(SPECTATORS).fill(0);
  for (const index of heard.keys()) {
    let last = 0;
    await spectate(url, '/v1/me/stream', tables[index % TABLES].tokens[0], (id) => {
      if (id <= last) throw new Error('A spectator got an event out of turn.');
      last = id;
      heard[index]++;
    });
  }

  return { name: build.name, tables, dashboard, database, databaseUrl, heard };
}

async function requireAllHeard({ databaseUrl, heard }) {
  const { count } = await queryOne(databaseUrl, `SELECT count(*) FROM events WHERE stream LIKE 'game-%'`);
  const byTable = heard.slice(0, TABLES);
  if (
    byTable.reduce((sum, messages) => sum + messages) !== Number(count) ||
    heard.some((messages, index) => messages !== byTable[index % TABLES])
  )
    throw new Error('A spectator missed an event.');
}

await withPostgres(async (postgres) => {
  const servers = [];
  for (const build of buildsAgainst(against)) servers.push(await enter(build, postgres));
  const results = await takeTurns(servers, rounds, (server) => measure(server, SECONDS));

  await sleep(1000);
  for (const [index, server] of servers.entries()) {
    await requireAllHeard(server);
    const rows = Object.keys(results[index][0]).map((name) => {
      const values = results[index].flatMap((times) => times[name]);
      return [
        name,
        whole(values.length / SECONDS / rounds),
        ...[0.5, 0.99].map((share) => percentile(values, share).toFixed(1)),
      ];
    });
    console.log(table([server.name, 'a second', 'p50 ms', 'p99 ms'], rows));
  }
  const ratios = results[0].map(({ Move }, round) => Move.length / results[1][round].Move.length);
  console.log(
    `\nMoves: ${median(ratios).toFixed(2)} times ${against} (by round: ${ratios.map((ratio) => ratio.toFixed(2)).join(', ')}).`,
  );
  console.log('Every read had the move before it, and every spectator got every event.');
});
