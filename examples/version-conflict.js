// Two nodes take a move in one game at once. See docs/learn/3-concurrency-and-retries.md.

import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NestFactory } from '@nestjs/core';
import { Database, DatabaseModule } from '#database';
import { EVENT_STORE_SCHEMA, EventStore, EventStoreModule, Repository } from '#event-store';
import { createGame, dropDisc, GAME, joinGame } from '#games';
import { asPlayer } from '#principal';

const directory = mkdtempSync(join(tmpdir(), 'fourfold-conflict-'));
const database = await Database.open({ directory }, [EVENT_STORE_SCHEMA]);

/** Its own cache, its own queue and its own writer. All that two nodes share is the database. */
async function startNode() {
  const module = { module: EventStoreModule, imports: [DatabaseModule.forRoot(database)] };
  const app = await NestFactory.createApplicationContext(module, { logger: false });
  const store = app.get(EventStore);
  return { app, log: store.log, games: new Repository(GAME, store) };
}

const gameId = randomUUID();
const send = ({ games }, player, decide) => {
  const caller = { by: asPlayer(player), requestId: randomUUID() };
  return games.execute(gameId, caller, {}, (game, at) =>
    decide(game, caller, { at, outages: [], abandonMs: Infinity }),
  );
};

const nodes = { A: await startNode(), B: await startNode() };
const terms = { columns: 7, rows: 6, connect: 4, rated: false, invited: null };
await send(nodes.A, 'jan', () => createGame({ gameId, playerId: 'jan', color: 'red', ...terms }, 7));
await send(nodes.B, 'ola', joinGame);
await nodes.A.games.load(gameId);

for (const [name, { log }] of Object.entries(nodes)) {
  const { append } = log;
  log.append = async (asked) => {
    const appended = await append(asked);
    console.log(`${name} appends, expecting version ${asked.streams[0].expectedVersion}: ${appended.kind}`);
    return appended;
  };
}

const tap = (name, column) =>
  send(nodes[name], 'jan', (game, caller, now) => {
    console.log(`${name} decides on version ${game.version}`);
    return dropDisc(game, caller, column, now);
  }).catch((refusal) => console.log(`${name} refuses: ${refusal.code}`));

await Promise.all([tap('A', 4), tap('B', 5)]);

for (const { app } of Object.values(nodes)) await app.close();
await database.close();
rmSync(directory, { recursive: true });
