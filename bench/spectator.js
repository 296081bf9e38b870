import { once } from 'node:events';
import { connect } from 'node:net';

/** A bare socket, since the spectators share their cores with what they measure. Calls back with each message's id. */
export async function spectate(url, path, token, onId) {
  const { hostname, port } = new URL(url);
  const socket = connect(port, hostname).setEncoding('latin1');
  socket.write(`GET ${path} HTTP/1.1\r\nHost: ${hostname}\r\nAuthorization: Bearer ${token}\r\n\r\n`);

  let rest = '';
  socket.on('data', (text) => {
    const messages = (rest + text).split('\n\n');
    rest = messages.pop();
    for (const message of messages) {
      const [, id] = /^id: (\d+)\ndata: /m.exec(message) ?? [];
      if (id) onId(Number(id));
    }
  });
  await once(socket, 'data');
  return socket;
}
