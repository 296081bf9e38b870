import { expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { caughtUp, verified } from '../support/admin.js';
import { atEnd } from '../support/cleanup.js';
import { createDatabase, openDatabase, runSql } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { connectTo, environmentFor, refusal } from '../support/service.js';

const WAITING = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = $1`;

const untilWaiting = (url, event) =>
  eventually(async () => expect(await runSql(url, WAITING, [event])).not.toEqual([]));

it.concurrent(
  'a node that is frozen within a projection’s batch loses its lock, and the other catches up',
  async () => {
    const location = await createDatabase();
    const frozen = await serve(environmentFor(location));
    const here = await connectTo(frozen.url);
    const [ola, jan] = [await here.register(), await here.register()];
    const { id } = await here.play(ola, jan);
    // A batch that was still to come would meet the obstacle, and keep the node's one connection from the move.
    await caughtUp(here.admin);

    const obstacle = new pg.Client(location.url);
    await obstacle.connect();
    await obstacle.query('BEGIN; SELECT FROM game_rows FOR UPDATE');
    await ola.dropDisc(id, 4);
    await untilWaiting(location.url, 'transactionid');
    frozen.kill('SIGSTOP');
    await obstacle.end();

    const there = await connectTo((await serve(environmentFor(location))).url);
    await there.anyone.withToken(jan.token).dropDisc(id, 4);
    await eventually(async () => expect((await there.anyone.game(id)).moves).toEqual([4, 4]));

    frozen.kill('SIGCONT');
    expect((await ola.withOptions({ retries: 3 }).dropDisc(id, 4)).moves).toEqual([4, 4, 4]);
    expect((await verified(there.admin)).findings).toEqual([]);
  },
);

it.concurrent('a node that is frozen within a large result loses its lock too', async () => {
  const { url } = await createDatabase();
  const wire = await startProxy(url);
  const database = await openDatabase([], { url: wire.url, poolSize: 1, silenceMs: 120_000 });
  const stuck = database.transaction(async (transaction) => {
    await transaction.query('SELECT pg_advisory_xact_lock(7)');
    wire.stopReading();
    await transaction.query(`SELECT repeat('x', 100000) FROM generate_series(1, 1000)`);
  });
  const ended = stuck.catch(() => undefined);
  atEnd(() => (wire.goDown(), ended));
  await untilWaiting(url, 'ClientWrite');

  const waited = runSql(url, `SET lock_timeout = '40s'; SELECT pg_advisory_xact_lock(7)`);

  expect(await waited.then(() => 'got the lock', String)).toBe('got the lock');
});

it.concurrent(
  'a revoked token is refused a second later, even by a node that cannot follow the log',
  async () => {
    const location = await createDatabase();
    const wire = await startProxy(location.url);
    const environments = [location, wire].map((place) => ({
      ...environmentFor(place),
      // Each that follows the log will hang on a connection, two are reserved, and the token needs one more.
      FOURFOLD_POOL_SIZE: '10',
    }));
    const [here, there] = await Promise.all(
      environments.map(async (settings) => connectTo((await serve(settings)).url)),
    );
    const ola = await here.register();
    const olaThere = there.anyone.withToken(ola.token);
    await sleep(500);
    await olaThere.createGame();

    wire.swallow(`encode(hash, 'hex')`);
    await ola.replaceToken();
    await sleep(1000);

    expect(await refusal(olaThere.createGame())).toBe('401 unauthenticated');
  },
);
