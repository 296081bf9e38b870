// Stores 100,000 games of one player, and times downloads and erasures while two other players move every 20 ms.

import { setTimeout as sleep } from 'node:timers/promises';
import { v7 as uuidv7 } from 'uuid';
import { SCHEMAS } from '../dist/apps/server/src/app.module.js';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { Database } from '../dist/libs/database/src/index.js';
import { Aggregates, AppendHealth, LogWriter } from '../dist/libs/event-store/src/index.js';
import { decideAgain, evolve } from '../dist/libs/games/src/index.js';
import { seedPlayers } from '../test/support/seed-games.js';
import { playBeside } from './bystander.js';
import { createDatabase, FOURFOLD, queryOne, startProcess, untilProjected, withPostgres } from './machine.js';
import { median, table, whole } from './report.js';

/** One player plays all of these, against three others. */
const GAMES = { small: 500, large: 50_000, noted: 49_500 };
const TERMS = { color: 'red', columns: 7, rows: 6, connect: 4, rated: true, invited: null };
const HEADERS = { authorization: `Bearer ${FOURFOLD.environment.FOURFOLD_ADMIN_TOKEN}` };

/** Seven moves, in one append. */
async function store(writer, seats) {
  const [gameId, at, events] = [uuidv7(), new Date(), []];
  let game;
  function decide(playerId, type, data) {
    for (const event of decideAgain(game, { type, data, at: at.toISOString() }, { kind: 'player', playerId }))
      game = evolve(game, { version: events.push(event), at: at.toISOString(), ...event });
  }

  decide(seats[0], 'GameCreated', { gameId, ...TERMS });
  decide(seats[1], 'PlayerJoined', {});
  for (let move = 0; move < 7; move++) decide(seats[move % 2], 'DiscDropped', { column: 1 + (move % 2) });
  const streams = [{ stream: `game-${gameId}`, expectedVersion: 0, events }];
  await writer.append({ streams, at, actor: seats[0], requestId: uuidv7() });
}

async function fill(url) {
  const database = await Database.open({ url, poolSize: 1 }, SCHEMAS);
  const writer = new LogWriter(new Aggregates(), new AppendHealth(database));
  const [busy, small, large, noted] = await seedPlayers({ database, writer }, 4);
  const players = { small, large, noted };
  for (const [name, count] of Object.entries(GAMES)) {
    for (let done = 0; done < count; done += 250)
      await Promise.all(Array.from({ length: 250 }, () => store(writer, [busy, players[name]])));
  }
  await database.close();
  return { busy, ...players };
}

/** A note on the last event of each of their games. */
const writeNotes = (url, playerId) =>
  queryOne(
    url,
    `INSERT INTO texts SELECT stream, 10, 'A note' FROM events
      WHERE type = 'PlayerJoined' AND data ->> 'playerId' = '${playerId}'`,
  );

async function download({ url, usage }, playerId) {
  const response = await fetch(`${url}/v1/admin/players/${playerId}/export`, { headers: HEADERS });
  let [bytes, chunks, mostMb] = [0, 0, 0];
  for await (const chunk of response.body) {
    bytes += chunk.length;
    if (chunks++ % 20 === 0) mostMb = Math.max(mostMb, (await usage()).residentMb);
  }
  return [(bytes / 2 ** 20).toFixed(1), whole(mostMb)];
}

await withPostgres(async (postgres) => {
  const url = await createDatabase(postgres);
  const players = await fill(url);
  await writeNotes(url, players.noted);
  const filling = await startProcess(FOURFOLD, url);
  await untilProjected(filling.url);
  await filling.stop();
  await queryOne(url, 'VACUUM ANALYZE');

  const server = await startProcess(FOURFOLD, url);
  const service = new FourfoldClient({ url: server.url });
  const admin = service.asAdmin(FOURFOLD.environment.FOURFOLD_ADMIN_TOKEN);
  const stopPlaying = await playBeside(service, 20);
  const jobs = {
    Nothing: () => sleep(3000),
    'Download of 500 games': () => download(server, players.small),
    'Download of 50,000 games': () => download(server, players.large),
    'Download of 100,000 games and 49,500 notes': () => download(server, players.busy),
    'Erasure with 50,000 games': () => admin.erase(players.large),
    'Erasure with 100,000 games and 49,500 notes': () => admin.erase(players.busy),
  };
  const runs = [];
  for (const [name, job] of Object.entries(jobs)) {
    const start = performance.now();
    const [megabytes = '', memory = ''] = (await job()) ?? [];
    runs.push({ name, start, end: performance.now(), megabytes, memory });
    await sleep(200);
  }
  const moves = await stopPlaying();

  console.log(
    table(
      ['Job', 'Time, ms', 'File, MB', 'Most memory, MB', 'Median move, ms', 'Slowest move, ms'],
      runs.map(({ name, start, end, megabytes, memory }) => {
        const during = moves
          .filter((move) => move.start < end && move.start + move.ms > start)
          .map(({ ms }) => ms);
        const times =
          during.length > 0 ? [median(during), Math.max(...during)].map((ms) => ms.toFixed(1)) : ['', ''];
        return [name, whole(end - start), megabytes, memory, ...times];
      }),
    ),
  );
});
