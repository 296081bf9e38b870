import { expect, it } from '@jest/globals';
import { FourfoldClient } from '#client';
import { keepPlaying, verified } from '../support/admin.js';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { freePort } from '../support/ports.js';
import { serve } from '../support/processes.js';
import { startHaproxy } from '../support/programs.js';
import { connectTo, environmentFor } from '../support/service.js';
import { listen } from '../support/streams.js';

const MOVES = 'fourfold_commands_total{method="POST",route="/v1/games/:id/moves",outcome="accepted"}';

it('behind the proxy of docker-compose.yml, play and streams go on while each node is replaced in turn', async () => {
  const common = {
    ...environmentFor(await createDatabase()),
    FOURFOLD_POOL_SIZE: '4',
    FOURFOLD_TRUST_PROXY: 'on',
  };
  const environments = [await freePort(), await freePort()].map((port) => ({
    ...common,
    PORT: String(port),
  }));
  const nodes = await Promise.all(environments.map(serve));
  const url = await startHaproxy(nodes.map((node) => node.url));
  const service = await connectTo(url, { retries: 6, fetch });
  const spectator = await listen(new FourfoldClient({ url }), (client) => client.watchLobby({ after: 0 }));
  const hasTakenMoves = (node) =>
    eventually(async () => expect((await scrape(node.url))[MOVES]).toBeGreaterThan(0));

  const playing = keepPlaying(service, 4, { withRenames: false });
  for (const [index, node] of nodes.entries()) {
    await hasTakenMoves(node);
    expect((await node.kill('SIGTERM')).code).toBe(0);
    await playing.more(5);
    await hasTakenMoves(await serve(environments[index]));
  }
  await playing.stop();

  const { items } = await service.anyone.games({ limit: 500 });
  const types = (id) =>
    spectator.updates
      .filter(({ game }) => game.id === id)
      .map(({ event }) => event.type)
      .join();
  await eventually(() =>
    expect(items.map(({ id }) => types(id))).toEqual(
      items.map(({ voided }) => `GameCreated,PlayerJoined,GameWon${voided ? ',GameVoided' : ''}`),
    ),
  );
  expect((await verified(service.admin)).findings).toEqual([]);
  for (const path of ['/metrics', '/%6detrics/']) expect((await fetch(url + path)).status).toBe(404);
}, 120_000);
