import { describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { verified } from '../support/admin.js';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { connectTo, environmentFor } from '../support/service.js';

const DOWN_MS = 30_000;

/** Each takes the service away, and returns the function that brings it back and resolves with its address. */
const FAULTS = {
  'the only node is killed': ({ node, environment }) => (
    node.kill('SIGKILL'),
    async () => (await serve(environment)).url
  ),
  'the only node is frozen': ({ node }) => (node.kill('SIGSTOP'), () => (node.kill('SIGCONT'), node.url)),
  'the database is away': ({ node, wire }) => (wire.goDown(), () => (wire.comeBack(), node.url)),
};

async function startGame(environment) {
  const node = await serve(environment);
  const { register, play } = await connectTo(node.url);
  const ola = await register();
  const { id } = await play(ola, await register(), [4, 4], { clock: { initialSeconds: 10 } });
  return { node, ola, id };
}

describe('with 10 seconds on the clock', () => {
  it.concurrent.each(Object.keys(FAULTS))(
    'a game goes on after 30 seconds in which %s',
    async (fault) => {
      const wire = await startProxy((await createDatabase()).url);
      const environment = environmentFor({ url: wire.url });
      const { node, ola, id } = await startGame(environment);

      const bringBack = FAULTS[fault]({ node, wire, environment });
      await sleep(DOWN_MS);
      const { anyone, admin } = await connectTo(await bringBack());
      // Long enough for a flag to fall, if one were to.
      await sleep(1000);
      expect(node.output.stderr).toBe('');

      const player = anyone.withOptions({ token: ola.token, retries: 3 });
      expect((await player.game(id)).clock.remainingMs.red).toBeGreaterThan(0);
      expect(await player.dropDisc(id, 4)).toMatchObject({ status: 'playing', moves: [4, 4, 4] });
      expect((await verified(admin)).findings).toEqual([]);
    },
    90_000,
  );

  it.concurrent(
    'a node that was frozen while another served gives no time back',
    async () => {
      const environment = environmentFor(await createDatabase());
      await serve(environment);
      const { node, ola, id } = await startGame(environment);

      node.kill('SIGSTOP');
      await sleep(4000);
      const move = ola.withOptions({ retries: 3 }).dropDisc(id, 4);
      await sleep(100);
      node.kill('SIGCONT');

      expect((await move).clock.remainingMs.red).toBeLessThan(8000);
    },
    90_000,
  );

  it.concurrent(
    'the clock runs on while another node serves',
    async () => {
      const environment = environmentFor(await createDatabase());
      const { anyone } = await connectTo((await serve(environment)).url);
      const { node, id } = await startGame(environment);

      await node.kill('SIGKILL');
      await sleep(9000);

      await eventually(async () =>
        expect((await anyone.game(id)).result).toMatchObject({ reason: 'timeout' }),
      );
    },
    90_000,
  );
});
