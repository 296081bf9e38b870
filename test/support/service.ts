import { FourfoldClient } from '#client';
import { readSettings, startServer } from '#server';
import { atEnd } from './cleanup.js';
import { checkedFetch } from './contract.js';
import { createDatabase } from './databases.js';
import { openStore } from './event-store.js';

export const ADMIN_TOKEN = 'the-admin-token';

export function environmentFor({ url, directory }) {
  return {
    ...(url ? { DATABASE_URL: url, FOURFOLD_POOL_SIZE: '1' } : { FOURFOLD_DATA_DIR: directory }),
    PORT: '0',
    FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
    FOURFOLD_RATE_LIMIT: 'off',
    FOURFOLD_BACKUPS_KEPT: '0',
    LOG_LEVEL: 'silent',
  };
}

/** Starts the whole service inside the test's process, on a database of its own unless it is given one. */
export async function startService({ location, ...environment } = {}) {
  location ??= await createDatabase({ isMigrated: true });
  const server = await startServer(readSettings({ ...environmentFor(location), ...environment }));
  const stop = atEnd(() => server.stop());

  /** Stops the service, hands its store to `meanwhile`, and resolves with the service started again. */
  async function restart(meanwhile = async () => undefined, changes = {}) {
    await stop();
    const store = await openStore(location);
    await meanwhile(store);
    await store.close();
    return startService({ location, ...environment, ...changes });
  }

  return { location, stop, restart, ...(await connectTo(server.url)) };
}

let registered = 0;

export async function connectTo(url, clientOptions) {
  const anyone = new FourfoldClient({ url, fetch: checkedFetch, retries: 0, ...clientOptions });

  /** A client that is also the player: it has their `id`, `name` and `token`. */
  async function register(name = `Player ${++registered}`, options = {}) {
    const player = await anyone.register(name, options);
    return Object.assign(anyone.withToken(player.token), player);
  }

  const registerBot = (name = `Program ${++registered}`) => register(name, { bot: true });

  /** Creates a game, joins it, and plays the columns by turns. */
  async function play(first, second, columns = [], settings = {}) {
    let game = await second.joinGame((await first.createGame(settings)).id);
    for (const [index, column] of columns.entries())
      game = await [first, second][index % 2].dropDisc(game.id, column);
    return game;
  }

  /** For what the typed client cannot say. A body that is not text or bytes is sent as JSON. */
  async function request(line, { as, headers, body } = {}) {
    const [method, path] = line.split(' ');
    const response = await checkedFetch(url + path, {
      method,
      redirect: 'manual',
      headers: { ...(as && { authorization: `Bearer ${as.token}` }), ...headers },
      body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = /[/+]json/.test(response.headers.get('content-type'));
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: isJson ? JSON.parse(text) : text,
    };
  }

  return { url, anyone, admin: anyone.asAdmin(ADMIN_TOKEN), register, registerBot, play, request };
}

export const FIRST_WINS = [1, 2, 1, 2, 1, 2, 1];

/** A command's reply as a read would give it. */
export const withoutEvents = ({ events, ...game }) => game;

/** The status and code that a promise is refused with. */
export const refusal = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => (error.problem ? `${error.status} ${error.code}` : Promise.reject(error)),
  );

export async function allPages(read, limit) {
  const pages = [await read({ limit })];
  while (pages.at(-1).next) pages.push(await read({ limit, cursor: pages.at(-1).next }));
  return pages.map(({ items }) => items);
}
