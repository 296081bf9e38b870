import { afterAll, beforeAll, expect, it } from '@jest/globals';
import Fastify from 'fastify';
import { once } from 'node:events';
import { connect } from 'node:net';
import { eventually } from '../../../../test/support/eventually.js';
import { openRaw } from '../../../../test/support/streams.js';
import { frame } from './event-stream.js';
import { EventStreams } from './event-streams.js';

const streams = new EventStreams({ maxStreams: 10, rateLimit: false }, 100);
const server = Fastify({ forceCloseConnections: true });
let url, written;

beforeAll(async () => {
  server.get('/quiet', (_, reply) => void (streams.admit(reply).open().bookmark = () => 7));
  server.get('/endless', async (_, reply) => {
    const stream = streams.admit(reply).open();
    for (written = 0; stream.isOpen; written += 100_000) await stream.write(frame(1, 'x'.repeat(100_000)));
  });
  url = await server.listen({ host: '127.0.0.1', port: 0 });
});

afterAll(() => server.close());

it('a quiet stream gets heartbeats, with its place, until its reader leaves', async () => {
  const raw = await openRaw(`${url}/quiet`);

  await eventually(() => expect(raw.text).toMatch(/^(: heartbeat\n\nid: 7\n\n){3}/));
  await raw.stop();

  await eventually(() => expect(streams.count).toBe(0));
});

it('a reader who takes nothing between two heartbeats is dropped, having been sent little', async () => {
  const sleeper = connect(new URL(url).port, '127.0.0.1').on('error', () => undefined);
  sleeper.write('GET /endless HTTP/1.1\r\nHost: test\r\n\r\n');
  await once(sleeper, 'readable');

  await eventually(() => expect(streams.count).toBe(0));

  expect(written).toBeLessThan(50_000_000);
  sleeper.destroy();
});

it('no stream is opened once the node is stopping', () => {
  streams.beforeApplicationShutdown();

  expect(() => streams.admit()).toThrow('This node is stopping. Try again in a moment.');
});
