import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';

/** Fewer than the server's backlog of connections, beyond which the kernel would make them wait a second. */
const CONNECTED_AT_ONCE = 100;

/**
 * Sends that many GET requests to a node on this machine, each on a connection of its own. `statuses` counts those that
 * were answered, for the connections that `reads` picks. The others never take a byte. If `pathOf` gives a list, those are pipelined.
 */
export async function flood(url, { count, pathOf, token, reads = () => true }) {
  const [sockets, statuses] = [[], {}];

  async function send(index) {
    const socket = connect(new URL(url).port, '127.0.0.1').on('error', () => undefined);
    sockets.push(socket.pause());
    await once(socket, 'connect');
    const authorization = token ? `Authorization: Bearer ${token}\r\n` : '';
    const paths = [pathOf(index)].flat();
    socket.write(
      paths.map((path) => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n${authorization}\r\n`).join(''),
    );
    if (!reads(index)) return;
    socket.resume().once('data', (bytes) => {
      const status = bytes.toString('latin1', 9, 12);
      statuses[status] = (statuses[status] ?? 0) + 1;
    });
  }

  for (let sent = 0; sent < count; sent += CONNECTED_AT_ONCE) {
    const length = Math.min(CONNECTED_AT_ONCE, count - sent);
    await Promise.all(Array.from({ length }, (_, index) => send(sent + index)));
  }
  return { statuses, hangUp: () => sockets.forEach((socket) => socket.destroy()) };
}

/**
 * Some 500 connections may wait in the kernel, and a node cannot know that their sender has gone until it has accepted them.
 * A new one goes to the end of that line.
 */
export async function untilAccepted(url) {
  const [response] = await once(get(`${url}/health/live`, { agent: false }), 'response');
  response.resume();
}
