import { expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { createDatabase, loseEventsAfter } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { startReceiver } from '../support/receiver.js';
import { allPages, connectTo, environmentFor, FIRST_WINS, startService } from '../support/service.js';
import { listen } from '../support/streams.js';

const NEVER = new Promise(() => undefined);

async function startNodes() {
  const environment = {
    ...environmentFor(await createDatabase()),
    FOURFOLD_POOL_SIZE: '4',
    FOURFOLD_WEBHOOK_PRIVATE: 'on',
  };
  const nodes = await Promise.all([serve(environment), serve(environment)]);
  let turn = 0;

  /** As behind a proxy: each request goes to the next node, and is tried again while that is down. */
  const byTurns = (url, init) =>
    fetch(Object.assign(new URL(url), { port: new URL(nodes[turn++ % 2].url).port }), init);
  const service = await connectTo(nodes[0].url, { fetch: byTurns, retries: 30 });
  const players = [await service.register(), await service.register()];

  async function kill(index) {
    await nodes[index].kill('SIGKILL');
    nodes[index] = await serve(environment);
  }
  function keepPlaying() {
    let isOver = false;
    const playing = (async () => {
      while (!isOver) await service.play(...players, FIRST_WINS).then(() => sleep(100));
    })();
    return () => ((isOver = true), playing);
  }
  const log = async (type) => (await allPages((page) => service.admin.events({ ...page, type }), 500)).flat();
  return { ...service, byTurns, kill, keepPlaying, log };
}

it.concurrent(
  'a receiver that fails, hangs and restarts gets every result in order, while nodes are killed',
  async () => {
    const { admin, kill, keepPlaying, log } = await startNodes();
    let [behave, open, mostOpen] = [() => [200], 0, 0];
    const receiver = await startReceiver(async (call, response) => {
      mostOpen = Math.max(mostOpen, ++open);
      response.once('close', () => open--);
      await sleep(10);
      return behave(call);
    });
    const { secret } = await admin.createWebhook({ url: receiver.url });
    const stopPlaying = keepPlaying();

    const delivered = () => receiver.calls.filter(({ status }) => status === 200);
    const state = async () => (await admin.webhooks()).items[0];
    const failsWith = (reason) => eventually(async () => expect((await state()).lastError).toMatch(reason));
    async function recovers() {
      behave = () => [200];
      const target = delivered().length + 5;
      await eventually(() => expect(delivered().length).toBeGreaterThanOrEqual(target));
    }
    await recovers();

    behave = () => [500];
    await failsWith(/it answered 500/);
    behave = () => [200];
    await kill(0);
    await recovers();

    behave = () => NEVER;
    await failsWith(/it did not answer within 15 seconds/);
    await recovers();

    await receiver.stop();
    await failsWith(/ECONNREFUSED|it closed the connection/);
    await receiver.start();
    await recovers();

    // One of them is in the middle of a message, and holds the claim.
    await new Promise((resolve) => (behave = () => (resolve(), NEVER)));
    await Promise.all([kill(0), kill(1)]);
    await recovers();

    await stopPlaying();
    await eventually(async () => expect(await state()).toMatchObject({ state: 'active', lag: 0 }));
    const results = (await log('GameWon')).map(({ position }) => position);
    const tried = receiver.verified(secret).map(({ data }) => data.position);
    const ids = receiver.calls.map(
      ({ headers, message }) => `${message.data.position} ${headers['webhook-id']}`,
    );
    expect([...new Set(delivered().map(({ message }) => message.data.position))]).toEqual(results);
    expect(tried).toEqual(tried.toSorted((a, b) => a - b));
    expect([new Set(ids).size, new Set(ids.map((id) => id.split(' ')[1])).size]).toEqual([
      results.length,
      results.length,
    ]);
    expect(mostOpen).toBe(1);
  },
  180_000,
);

it.concurrent(
  'the log’s stream has no gap and no repeat, while its reader goes from node to dying node',
  async () => {
    const { anyone, admin, byTurns, kill, keepPlaying, log } = await startNodes();
    const { token } = await admin.createKey('Warehouse', 'auditor');
    let connections = 0;
    const onConnection = (isConnected) => (connections += isConnected);
    const reader = await listen(
      anyone,
      (client) => client.asAdmin(token).watchLog({ after: 0, onConnection }),
      { through: byTurns },
    );
    const stopPlaying = keepPlaying();

    for (const index of [0, 1, 0, 1]) await kill(index);

    await stopPlaying();
    const events = await log();
    await eventually(() => expect(reader.updates.map(({ cursor, ...event }) => event)).toEqual(events));
    expect(connections).toBeGreaterThan(1);
  },
);

it.concurrent(
  'a webhook gets the events that take the places of lost ones, and none that were lost',
  async () => {
    const service = await startService({ FOURFOLD_WEBHOOK_PRIVATE: 'on' });
    let letGo;
    const held = new Promise((resolve) => (letGo = resolve));
    const receiver = await startReceiver(() => held.then(() => [200]));
    await service.admin.createWebhook({ url: receiver.url, types: ['PlayerRegistered'] });
    const {
      items: [kept],
    } = await service.admin.enrol(['Kept', 'Lost', 'Gone']);
    await receiver.hasHad('PlayerRegistered');

    await loseEventsAfter(service.location.url, 2);
    const later = [await service.register(), await service.register(), await service.register()];
    letGo();

    await eventually(() => expect(receiver.calls.at(-1).message.data.position).toBe(5));
    expect([...new Set(receiver.calls.map(({ message }) => message.data.data.playerId))]).toEqual(
      [kept, ...later].map(({ id }) => id),
    );
  },
);
