import { beforeAll, describe, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { ConnectionError, FourfoldClient, isProblem, ProblemError } from '#client';
import { atEnd } from '../support/cleanup.js';
import { startProxy } from '../support/proxy.js';
import { startService } from '../support/service.js';

let service, wire, ola, jan;

beforeAll(async () => {
  service = await startService();
  wire = await startProxy(service.url);
  [ola, jan] = [await service.register(), await service.register()];
});

/** A client of Ola's behind the proxy, with the key of each attempt that it makes. */
function watchedClient(options, afterAttempt = () => undefined) {
  const keys = [];
  const watch = (url, init) => (
    keys.push(init.headers.get('idempotency-key')),
    fetch(url, init).finally(afterAttempt)
  );
  return [new FourfoldClient({ url: wire.url, token: ola.token, fetch: watch, ...options }), keys];
}

/** A server that gives these answers in turn, for those that Fourfold cannot be made to give at will. */
async function scripted(...answers) {
  const server = createServer((_, response) => answers.shift()(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const answer = (status, type, body, headers) => (response) =>
  response.writeHead(status, { 'content-type': type, ...headers }).end(body);
const ok = answer(200, 'application/json', '{"id": "done"}');
const problem = (status, code, headers) =>
  answer(status, 'application/problem+json', JSON.stringify({ status, code, detail: code }), headers);

describe('the client', () => {
  it('retries a command whose reply was lost, with the same key, and so adds one disc', async () => {
    const { id } = await service.play(ola, jan);
    const [client, keys] = watchedClient();
    wire.loseReplyTo('/moves');

    expect((await client.dropDisc(id, 4)).moves).toEqual([4]);
    await client.resign(id);

    expect(keys).toEqual([expect.any(String), keys[0], expect.not.stringContaining(keys[0])]);
  });

  it('retries a read until the service is back', async () => {
    const [client, attempts] = watchedClient({}, () => attempts.length === 2 && wire.comeBack());
    wire.goDown();

    expect((await client.me()).id).toBe(ola.id);
    expect(attempts).toHaveLength(3);
  });

  it('gives up after its retries, and says where it tried', async () => {
    const [client, attempts] = watchedClient({ retries: 2 });
    wire.goDown();

    const error = await client.me().catch((thrown) => thrown);

    wire.comeBack();
    expect([error, attempts.length]).toEqual([expect.any(ConnectionError), 3]);
    expect(error.message).toContain(`No answer from Fourfold at ${wire.url}: `);
  });

  it('does not retry a renaming whose reply was lost', async () => {
    const [client, attempts] = watchedClient();
    wire.loseReplyTo('PATCH /v1/me');

    await expect(client.rename(ola.name)).rejects.toThrow(ConnectionError);
    expect(attempts).toHaveLength(1);
  });

  it('throws a refusal at once, as a typed problem', async () => {
    const { id } = await service.play(jan, ola);
    const [client, attempts] = watchedClient();

    const error = await client.dropDisc(id, 4).catch((thrown) => thrown);

    expect([error, attempts.length]).toEqual([expect.any(ProblemError), 1]);
    expect(error).toMatchObject({
      status: 409,
      code: 'not-your-turn',
      message: 'It is not your turn. Wait for red to move.',
    });
    expect([
      isProblem(error),
      isProblem(error, 'game-over', 'not-your-turn'),
      isProblem(error, 'game-over'),
      isProblem(new Error()),
    ]).toEqual([true, true, false, false]);
  });

  it.each([
    ['a 503', problem(503, 'unavailable')],
    ['a 500', problem(500, 'internal')],
    ['a proxy’s error page', answer(502, 'text/html', '<h1>Bad Gateway</h1>')],
    ['a reply that is cut short', answer(200, 'application/json', '{"id":')],
    ['silence', () => undefined],
  ])('retries a command after %s', async (_, failure) => {
    const client = new FourfoldClient({ url: await scripted(failure, ok), timeoutMs: 1000 });

    expect(await client.createGame()).toEqual({ id: 'done' });
  });

  it.each([
    ['Fourfold', problem(429, 'rate-limited', { 'retry-after': '1' })],
    ['a proxy', answer(429, 'text/html', 'Slow down', { 'retry-after': '1' })],
  ])('retries even a renaming after a 429 from %s, no sooner than it is told to', async (_, tooMany) => {
    let isAllowed = false;
    const limited = (response) => {
      setTimeout(() => (isAllowed = true), 900);
      tooMany(response);
    };
    const url = await scripted(limited, (response) => (isAllowed ? ok : problem(403, 'forbidden'))(response));

    expect(await new FourfoldClient({ url }).rename('Ola')).toEqual({ id: 'done' });
  });

  it.each([202, 404])(
    'neither takes another program’s %i for a game, nor retries after it',
    async (status) => {
      const client = new FourfoldClient({ url: await scripted(answer(status, 'text/html', ''), ok) });

      await expect(client.createGame()).rejects.toThrow(`something else answered, with HTTP ${status}.`);
    },
  );

  it.each([
    ['an attempt', () => undefined],
    ['a pause', problem(503, 'unavailable', { 'retry-after': '3600' })],
  ])('gives up %s when its signal aborts', async (_, stall) => {
    const stop = new AbortController();
    const url = await scripted((response) => (stall(response), setTimeout(() => stop.abort('enough'), 100)));

    await expect(new FourfoldClient({ url, timeoutMs: Infinity, signal: stop.signal }).me()).rejects.toBe(
      'enough',
    );
  });

  it('says what is wrong with an address that has no scheme', async () => {
    await expect(new FourfoldClient({ url: 'localhost:1' }).me()).rejects.toThrow('must begin with http://');
  });
});

it('resumes a stream from a message that is only an id, and not from one that was cut', async () => {
  const resumedAt = (response) => {
    const after = new URL(response.req.url, 'http://x').searchParams.get('after');
    answer(200, 'text/event-stream', `data: {"event": null, "game": {"id": "${after}"}}\n\n`)(response);
  };
  const url = await scripted(answer(200, 'text/event-stream', ': heartbeat\n\nid: 7\n\nid: 8\n'), resumedAt);
  const updates = new FourfoldClient({ url }).watchLobby({ after: 3 });

  expect((await updates.next()).value).toEqual({ event: null, game: { id: '7' }, cursor: '7' });
  await updates.return();
});
