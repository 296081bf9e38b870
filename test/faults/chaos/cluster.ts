import { expect } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { FourfoldClient } from '#client';
import { runSql } from '../../support/databases.js';
import { eventually } from '../../support/eventually.js';
import { freePort } from '../../support/ports.js';
import { serve } from '../../support/processes.js';
import { startOwnPostgres, startPgBouncer } from '../../support/programs.js';
import { startProxy } from '../../support/proxy.js';
import { ADMIN_TOKEN, environmentFor, refusal } from '../../support/service.js';
import { startStandby } from '../../support/standby.js';

/** Two nodes on one Postgres, the second through PgBouncer, with a wire that can be cut on each side of each node. */
export async function startCluster() {
  const postgres = await startOwnPostgres();
  const address = await startProxy(postgres.url);
  const bouncer = await startPgBouncer(address.url);

  const nodes = await Promise.all(
    [address, bouncer].map(async ({ url }) => {
      const toDatabase = await startProxy(url);
      const environment = {
        ...environmentFor(toDatabase),
        PORT: String(await freePort()),
        FOURFOLD_POOL_SIZE: '5',
      };
      const process = await serve(environment);
      return { toDatabase, environment, process, toClients: await startProxy(process.url) };
    }),
  );

  return {
    postgres,
    /** Where the primary is reached, whichever that is. */
    address,
    nodes,
    urls: nodes.map(({ toClients }) => toClients.url),
    admin: new FourfoldClient({ url: nodes[0].process.url, retries: 12, timeoutMs: 60_000 }).asAdmin(
      ADMIN_TOKEN,
    ),
    async stop() {
      await Promise.all(nodes.map(({ process }) => process.kill('SIGKILL')));
      await Promise.all([bouncer.stop(), this.postgres.stop()]);
    },
  };
}

/** Each resolves when the cluster is whole again. */
export const FAULTS = {
  async kill({ nodes }, random) {
    const node = nodes[random(2)];
    await node.process.kill('SIGKILL');
    node.process = await eventually(() => serve(node.environment));
  },
  async freeze({ nodes }, random) {
    const { process } = nodes[random(2)];
    process.kill('SIGSTOP');
    // Now and then for longer than Postgres lets a session hold its locks.
    await sleep(random(4) === 0 ? 11_000 : 1200 + random(2500));
    process.kill('SIGCONT');
  },
  async crash({ postgres }, random) {
    await postgres.crash();
    await sleep(random(1000));
    await postgres.start();
  },
  async promote(cluster) {
    const standby = await startStandby(cluster.postgres);
    // As with a synchronous replica, it has whatever was acknowledged.
    cluster.address.goDown();
    await standby.fallBehind();
    await replacePrimary(cluster, standby);
  },
  async promoteBehind(cluster, random, ledger) {
    const standby = await startStandby(cluster.postgres);
    const client = new FourfoldClient({ url: cluster.urls[random(2)], retries: 12 });
    const headOf = async ({ url }) => Number((await runSql(url, 'SELECT max(position) FROM events'))[0].max);

    ledger.beginDoubt();
    await standby.fallBehind();
    const lost = client.withToken((await eventually(() => client.register(`Lost ${random(1e9)}`))).token);
    await lost.me();
    const enough = (await headOf(standby)) + 1 + random(100);
    await eventually(async () => expect(await headOf(cluster.postgres)).toBeGreaterThan(enough));
    await replacePrimary(cluster, standby);

    expect(await refusal(lost.createGame())).toBe('401 unauthenticated');
    await ledger.endDoubt();
  },
  loseCommitReply: ({ nodes }, random) => nodes[random(2)].toDatabase.loseReplyTo('append_batch'),
  loseHttpReply: ({ nodes }, random) => nodes[random(2)].toClients.loseReplyTo('/moves'),
  rebuild: ({ admin }, random) =>
    eventually(() => admin.rebuild(['games', 'rankings', 'tournaments'][random(3)])),
};

async function replacePrimary(cluster, standby) {
  await cluster.postgres.stop();
  await standby.promote();
  cluster.postgres = standby;
  cluster.address.leadTo(standby.url);
  cluster.address.comeBack();
}
