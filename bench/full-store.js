import { v7 as uuidv7 } from 'uuid';
import { SCHEMAS } from '../dist/apps/server/src/app.module.js';
import { Database } from '../dist/libs/database/src/index.js';
import { Aggregates, AppendHealth, LogWriter } from '../dist/libs/event-store/src/index.js';
import { decideAgain, evolve } from '../dist/libs/games/src/index.js';
import { seedGames, seedPlayers } from '../test/support/seed-games.js';
import { createDatabase, FOURFOLD, queryOne, startProcess, untilProjected } from './machine.js';

const EVENTS_A_PLAYER = 50;

/** Gives an empty store at least that many events, all projected. It is at a `url`, or embedded in a `directory`. */
export async function fillStore({ url, directory }, events) {
  const database = await Database.open(url ? { url, poolSize: 1 } : { directory }, SCHEMAS);
  const store = {
    database,
    writer: new LogWriter(new Aggregates(), new AppendHealth(database)),
    evolve,
    decideAgain,
    newId: uuidv7,
  };
  await seedGames(store, await seedPlayers(store, events / EVENTS_A_PLAYER), events).finally(() =>
    database.close(),
  );

  const server = await startProcess(
    { ...FOURFOLD, environment: { ...FOURFOLD.environment, FOURFOLD_DATA_DIR: directory } },
    url,
  );
  await untilProjected(server.url);
  await server.stop();
}

/** Resolves with the URL of a new database. */
export async function createFullStore(postgres, events) {
  const url = await createDatabase(postgres);
  await fillStore({ url }, events);
  await queryOne(url, 'VACUUM ANALYZE');
  return url;
}
