import { randomUUID } from 'node:crypto';
import { Client } from 'undici';

const COLUMNS = 7;
const ROWS = 6;

/** A client is one connection and two players. It sends a request when the last has been answered. */
export async function connectClient(url) {
  const connection = new Client(url);

  // `dispatch` costs the least, and the load shares its cores with what it measures.
  function post(path, token, body) {
    const headers = [
      'content-type',
      'application/json',
      'authorization',
      `Bearer ${token}`,
      'idempotency-key',
      randomUUID(),
    ];
    return new Promise((resolve, reject) => {
      const chunks = [];
      let status;
      connection.dispatch(
        { method: 'POST', path, headers, body: JSON.stringify(body) },
        {
          onConnect: () => undefined,
          onHeaders: (code) => ((status = code), true),
          onData: (chunk) => (chunks.push(chunk), true),
          onError: reject,
          onComplete() {
            const text = Buffer.concat(chunks).toString();
            if (status < 300) resolve(JSON.parse(text));
            else reject(new Error(`${path} answered ${status}: ${text}`));
          },
        },
      );
    });
  }

  const register = async () => (await post('/v1/players', '', { name: randomUUID().slice(0, 18) })).token;
  return { post, tokens: [await register(), await register()], close: () => connection.close() };
}

/** Plays random legal games until the deadline, and adds the time of each move to `latencies`. */
export async function playUntil(deadline, { post, tokens }, seed, latencies) {
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;

  while (performance.now() < deadline) {
    const { id } = await post('/v1/games', tokens[0], {});
    let game = await post(`/v1/games/${id}/join`, tokens[1], {});
    const heights = Array(COLUMNS).fill(0);

    while (game.status === 'playing' && performance.now() < deadline) {
      let column = random(COLUMNS);
      while (heights[column] === ROWS) column = random(COLUMNS);
      heights[column]++;

      const sent = performance.now();
      game = await post(`/v1/games/${id}/moves`, tokens[game.moves.length % 2], { column: column + 1 });
      latencies.push(performance.now() - sent);
    }
  }
}
