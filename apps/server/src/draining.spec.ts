import { afterEach, expect, it, jest } from '@jest/globals';
import Fastify from 'fastify';
import { once } from 'node:events';
import { connect } from 'node:net';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setImmediate as afterReading } from 'node:timers/promises';
import { eventually } from '../../../test/support/eventually.js';
import { drainOnClose } from './draining.js';

const ECHO = 'POST /echo HTTP/1.1\r\nHost: x\r\nContent-Type: text/plain\r\nContent-Length: 2\r\n\r\n';
const ANSWERED = /^HTTP\/1.1 200 [^]*connection: close[^]*hi$/i;

/**
 * A server with one request in flight. The deadline would cut that one too, so if it is answered after another
 * connection has closed, the other did not have to wait for the deadline.
 */
async function busyServer() {
  const [fastify, download] = [Fastify({ return503OnClosing: false }), new PassThrough()];
  drainOnClose(fastify);
  fastify.post('/echo', (request) => request.body).get('/download', () => download);
  await fastify.listen({ host: '127.0.0.1', port: 0 });

  async function open() {
    const socket = connect(fastify.server.address().port, '127.0.0.1');
    await once(fastify.server, 'connection');
    return socket;
  }
  const inFlight = await open();
  inFlight.write(ECHO);
  await once(fastify.server, 'request');

  return { fastify, download, open, inFlight, finishRequest: () => (inFlight.write('hi'), text(inFlight)) };
}

afterEach(() => jest.useRealTimers());

it('does not wait on a connection that was opened and never used', async () => {
  const { fastify, open, finishRequest } = await busyServer();
  const unused = await open();

  const closing = fastify.close();

  expect(await text(unused)).toBe('');
  expect(await finishRequest()).toMatch(ANSWERED);
  await closing;
});

it('finishes a download that had begun, and then does not wait on its connection', async () => {
  const { fastify, download, open, finishRequest } = await busyServer();
  const reader = await open();
  reader.write('GET /download HTTP/1.1\r\nHost: x\r\n\r\n');
  download.write('first');
  await once(reader, 'readable');

  const closing = fastify.close();
  await eventually(() => expect(fastify.server.listening).toBe(false));
  download.end('last');

  expect(await text(reader)).toMatch(/keep-alive[^]*first[^]*last\r\n0\r\n\r\n$/i);
  expect(await finishRequest()).toMatch(ANSWERED);
  await closing;
});

/** Begins to close the server, with its timers under the test's control. */
async function closeByHand(fastify) {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask', 'Date'] });
  const closing = fastify.close();
  await eventually(() => expect(fastify.server.listening).toBe(false));
  return { closing };
}

it('answers a request that was on its way, even if it is too busy to read it within the grace', async () => {
  const { fastify, open, finishRequest } = await busyServer();
  const late = await open();
  const { closing } = await closeByHand(fastify);
  jest.advanceTimersByTime(200);
  await afterReading();

  late.write(`${ECHO}hi`);
  jest.advanceTimersByTime(200);

  expect(await text(late)).toMatch(ANSWERED);
  await Promise.all([finishRequest(), closing]);
});

it('cuts a request that is still unfinished after ten seconds', async () => {
  const { fastify, inFlight } = await busyServer();
  const { closing } = await closeByHand(fastify);

  jest.advanceTimersByTime(10_000);

  expect(await text(inFlight)).toBe('');
  await closing;
});
