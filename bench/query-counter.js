import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { atEnd } from './machine.js';

/** In Postgres' protocol, each query is one of these messages: Query, or Execute. */
const QUERIES = new Set(Buffer.from('QE'));

/** A proxy in front of a database that counts the queries sent through it. */
export async function countQueries(databaseUrl) {
  const { hostname, port } = new URL(databaseUrl);
  const counter = { count: 0 };

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: hostname, port: port || 5432, noDelay: true });
    for (const socket of [near, far]) socket.on('error', () => undefined);
    near.pipe(far).pipe(near);

    // A message is a type and a length, but for the first, which has no type.
    let unread = Buffer.from([0]);
    near.on('data', (bytes) => {
      unread = Buffer.concat([unread, bytes]);
      while (unread.length >= 5 && unread.length > unread.readUInt32BE(1)) {
        if (QUERIES.has(unread[0])) counter.count++;
        unread = unread.subarray(1 + unread.readUInt32BE(1));
      }
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atEnd(() => server.close());

  const url = Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}` }).href;
  return Object.assign(counter, { url });
}
