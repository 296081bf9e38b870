import { CommandHandler } from '@event-driven-io/emmett';
import { getPostgreSQLEventStore } from '@event-driven-io/emmett-postgresql';
import { evolve, initialState, serveRival } from './rival-api.js';

const store = getPostgreSQLEventStore(process.env.DATABASE_URL);
await store.schema.migrate();

const handle = CommandHandler({ evolve, initialState, mapToStreamId: (id) => `game-${id}` });

await serveRival(async (id, decide) => (await handle(store, id, decide)).newState);
