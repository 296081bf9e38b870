import { setTimeout as sleep } from 'node:timers/promises';
import { FourfoldClient } from '#client';
import { eventually } from '../../support/eventually.js';
import { freePort } from '../../support/ports.js';
import { serve } from '../../support/processes.js';
import { startOwnPostgres, startPgBouncer } from '../../support/programs.js';
import { startProxy } from '../../support/proxy.js';
import { ADMIN_TOKEN, environmentFor } from '../../support/service.js';

/** Two nodes on one Postgres, the second through PgBouncer, with a wire that can be cut on each side of each node. */
export async function startCluster() {
  const postgres = await startOwnPostgres();
  const bouncer = await startPgBouncer(postgres.url);

  const nodes = await Promise.all(
    [postgres, bouncer].map(async ({ url }) => {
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
    nodes,
    urls: nodes.map(({ toClients }) => toClients.url),
    admin: new FourfoldClient({ url: nodes[0].process.url, retries: 12, timeoutMs: 60_000 }).asAdmin(
      ADMIN_TOKEN,
    ),
    async stop() {
      await Promise.all(nodes.map(({ process }) => process.kill('SIGKILL')));
      await Promise.all([bouncer.stop(), postgres.stop()]);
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
  loseCommitReply: ({ nodes }, random) => nodes[random(2)].toDatabase.loseReplyTo('append_events'),
  loseHttpReply: ({ nodes }, random) => nodes[random(2)].toClients.loseReplyTo('/moves'),
  rebuild: ({ admin }, random) => eventually(() => admin.rebuild(['games', 'rankings'][random(2)])),
};
