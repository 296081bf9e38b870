import { randomUUID } from 'node:crypto';
import { Client } from 'undici';
import { atEnd, untilProjected } from './machine.js';
import { percentile } from './report.js';

const COLUMNS = 7;
const ROWS = 6;

/** A client is one connection and two players. It sends a request when the last has been answered. */
export async function connectClient(url) {
  const connection = new Client(url);

  // `dispatch` costs the least, and the load shares its cores with what it measures.
  function send(request) {
    return new Promise((resolve, reject) => {
      const chunks = [];
      let status;
      connection.dispatch(request, {
        onConnect: () => undefined,
        onHeaders: (code) => ((status = code), true),
        onData: (chunk) => (chunks.push(chunk), true),
        onError: reject,
        onComplete() {
          const text = Buffer.concat(chunks).toString();
          if (status < 300) resolve(JSON.parse(text));
          else reject(new Error(`${request.path} answered ${status}: ${text}`));
        },
      });
    });
  }

  function post(path, token, body) {
    const headers = [
      'content-type',
      'application/json',
      'authorization',
      `Bearer ${token}`,
      'idempotency-key',
      randomUUID(),
    ];
    return send({ method: 'POST', path, headers, body: JSON.stringify(body) });
  }

  const get = (path) => send({ method: 'GET', path });
  const register = async () => (await post('/v1/players', '', { name: randomUUID().slice(0, 18) })).token;
  return { get, post, tokens: [await register(), await register()], close: () => connection.close() };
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

export async function connectClients(url, count) {
  const clients = await Promise.all(Array.from({ length: count }, () => connectClient(url)));
  atEnd(() => Promise.all(clients.map((client) => client.close())));
  return clients;
}

/** All play flat out. The seeds depend on the round alone, so every server is sent the same games. */
export async function playRound({ url, settle = untilProjected }, clients, seconds, round) {
  const latencies = [];
  const start = performance.now();

  await Promise.all(
    clients.map((client, index) =>
      playUntil(start + seconds * 1000, client, 1 + round * 1000 + index, latencies),
    ),
  );
  await settle(url);

  return {
    moves: latencies.length,
    rate: (1000 * latencies.length) / (performance.now() - start),
    p50: percentile(latencies, 0.5),
    p99: percentile(latencies, 0.99),
  };
}

/** Resolves with each server's results. Round 0 only warms up, and each round begins with another server. */
export async function takeTurns(servers, rounds, measure) {
  const results = servers.map(() => []);

  for (let round = 0; round <= rounds; round++) {
    for (let turn = 0; turn < servers.length; turn++) {
      const index = (round + turn) % servers.length;
      const result = await measure(servers[index], round);
      if (round > 0) results[index].push(result);
    }
  }
  return results;
}
