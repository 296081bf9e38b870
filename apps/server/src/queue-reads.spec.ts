import { afterEach, expect, it, jest } from '@jest/globals';
import Fastify from 'fastify';
import { once } from 'node:events';
import { connect } from 'node:net';
import { ReadQueue } from '#http';
import { queueReads } from './queue-reads.js';

const MB = 2 ** 20;
let stop;

/** One reply in one write, far larger than the kernel's buffers, to a client that has read none of it. */
async function download() {
  const fastify = Fastify({ forceCloseConnections: true });
  queueReads(fastify, new ReadQueue(10), undefined);
  fastify.get('/', () => Buffer.alloc(64 * MB));
  await fastify.listen({ host: '127.0.0.1', port: 0 });
  const client = connect(fastify.server.address().port, '127.0.0.1');
  stop = () => (client.destroy(), fastify.close());
  const [socket] = await once(fastify.server, 'connection');
  client.write('GET / HTTP/1.1\r\nHost: x\r\n\r\n');
  await once(client, 'readable');

  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  /** Has Node tell of a stall soon, at this many seconds by the clock. */
  async function stallAt(seconds) {
    clock.mockReturnValue(seconds * 1000);
    await once(socket.setTimeout(100), 'timeout');
  }
  async function read(bytes) {
    while (bytes > 0) {
      const chunk = client.read();
      if (chunk) bytes -= chunk.length;
      else await once(client, 'readable');
    }
  }
  await stallAt(0);
  return { socket, stallAt, read };
}

afterEach(async () => {
  jest.restoreAllMocks();
  await stop();
});

it('keeps a reader who takes some of one large reply every 20 seconds', async () => {
  const { socket, stallAt, read } = await download();

  for (const seconds of [20, 40, 60]) {
    await read(12 * MB);
    await stallAt(seconds);
    expect(socket.destroyed).toBe(false);
  }
});

it('cuts off a reader who has taken nothing more for 30 seconds', async () => {
  const { socket, stallAt, read } = await download();
  await read(12 * MB);
  await stallAt(1);
  await stallAt(1);

  await stallAt(29);
  expect(socket.destroyed).toBe(false);
  await stallAt(32);
  expect(socket.destroyed).toBe(true);
});
