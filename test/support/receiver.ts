import { expect } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { atEnd } from './cleanup.js';
import { eventually } from './eventually.js';

/** A webhook's receiver on loopback. Its `answer` gives `[status, headers, body]`, or a promise of that. */
export async function startReceiver(answer = () => [204]) {
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const call = { path: request.url, headers: request.headers, body, message: JSON.parse(body) };
    receiver.calls.push(call);
    const [status, headers, reply] = await receiver.answer(call, response);
    call.status = status;
    response.writeHead(status, headers).end(reply);
  });
  const listen = (port) => once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  await listen(0);
  atEnd(stop);

  const { port } = server.address();
  const receiver = {
    url: `http://127.0.0.1:${port}/hook`,
    calls: [],
    answer,
    stop,
    start: () => listen(port),
    hasHad: (...types) =>
      eventually(() => expect(receiver.calls.map(({ message }) => message.type)).toEqual(types)),
    /** Each message, as the specification's own library reads it. That throws on a wrong signature. */
    verified: (secret) =>
      receiver.calls.map(({ body, headers }) => new Webhook(secret).verify(body, headers)),
  };
  return receiver;
}
