// Ranks a group of 30 in a small club and in a large one, which take turns. See docs/performance.md for the method.

import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { v7 as uuidv7 } from 'uuid';
import { SCHEMAS } from '../dist/apps/server/src/app.module.js';
import { Database } from '../dist/libs/database/src/index.js';
import { Aggregates, AppendHealth, LogWriter } from '../dist/libs/event-store/src/index.js';
import { seededRandom, seedPlayers } from '../test/support/seed-games.js';
import { connectClient } from './load.js';
import { createDatabase, FOURFOLD, startProcess, untilProjected, withPostgres } from './machine.js';
import { median, table, whole } from './report.js';
import { eventsOf, YEAR_MS } from './year-store.js';

const MEMBERS = 30;
const GAMES_A_MEMBER = 20;
const READS = 41;
const AT_ONCE = 500;
const ADMIN = FOURFOLD.environment.FOURFOLD_ADMIN_TOKEN;

const { values: flags } = parseArgs({ options: { players: { type: 'string', default: '100000' } } });
const SIZES = [1000, Number(flags.players)];
if (!(SIZES[1] % 1000 === 0 && SIZES[1] > 0)) throw new Error('--players takes a multiple of 1000.');

/** Everybody has a game, so the club's table has them all. The first players, who will be the group, have more. */
async function fill(url, size) {
  const database = await Database.open({ url, poolSize: 1 }, SCHEMAS);
  const writer = new LogWriter(new Aggregates(), new AppendHealth(database));
  const players = [];
  while (players.length < size) players.push(...(await seedPlayers({ database, writer }, AT_ONCE)));

  const [random, start] = [seededRandom(size), Date.now() - YEAR_MS];
  const pairs = [
    ...Array.from({ length: size / 2 }, (_, index) => [2 * index, 2 * index + 1]),
    ...Array.from({ length: MEMBERS * GAMES_A_MEMBER }, (_, index) => [
      index % MEMBERS,
      MEMBERS + random(size - MEMBERS),
    ]),
  ];
  function store(pair, index) {
    const [gameId, at, seats] = [
      uuidv7(),
      new Date(start + (index / pairs.length) * YEAR_MS),
      pair.map((seat) => players[seat]),
    ];
    const events = eventsOf(gameId, seats, at.toISOString(), random);
    const streams = [{ stream: `game-${gameId}`, expectedVersion: 0, events }];
    return writer.append({ streams, at, actor: seats[0], requestId: uuidv7() });
  }
  for (let done = 0; done < pairs.length; done += AT_ONCE)
    await Promise.all(pairs.slice(done, done + AT_ONCE).map((pair, index) => store(pair, done + index)));

  await database.close();
  return players;
}

async function openClub(postgres, size) {
  const databaseUrl = await createDatabase(postgres);
  const players = await fill(databaseUrl, size);
  const { url } = await startProcess(FOURFOLD, databaseUrl);
  await untilProjected(url);
  while ((await (await fetch(`${url}/health/ready`)).json()).reactors.some(({ lag }) => lag > 0))
    await sleep(200);

  const { get, post } = await connectClient(url);
  const { id: group } = await post('/v1/admin/groups', ADMIN, {
    name: '7B',
    players: players.slice(0, MEMBERS),
  });
  const terms = {
    name: 'Always',
    from: '2020-01-01',
    to: '2100-01-01',
    points: { win: 1, draw: 0.5, loss: 0 },
    group,
  };
  const { id: season } = await post('/v1/admin/seasons', ADMIN, terms);
  if ((await get('/v1/rankings?limit=1')).total !== size) throw new Error('The club is not all ranked.');
  await untilProjected(url);

  const members = `/v1/admin/groups/${group}/members`;
  return {
    group: `/v1/rankings?group=${group}`,
    season: `/v1/rankings?season=${season}`,
    record: (turn) =>
      post('/v1/admin/games', ADMIN, {
        first: players[turn % MEMBERS],
        second: players.at(-1),
        winner: 'first',
      }),

    async replaceMember(turn) {
      await post(members, ADMIN, { players: [players[MEMBERS + turn]] });
      const headers = { authorization: `Bearer ${ADMIN}` };
      const { ok } = await fetch(`${url}${members}/${players[turn ? MEMBERS + turn - 1 : 0]}`, {
        method: 'DELETE',
        headers,
      });
      if (!ok) throw new Error('The member was not removed.');
    },

    async time(path) {
      const start = performance.now();
      const { items } = await get(path);
      if (items.length !== MEMBERS) throw new Error(`${path} has ${items.length} players.`);
      return performance.now() - start;
    },
  };
}

/** Which table is read, and what happens just before. */
const CASES = {
  'A group': ['group'],
  'A group, after a result': ['group', 'record'],
  'A group, after a change of members': ['group', 'replaceMember'],
  'Its season': ['season'],
  'Its season, after a result': ['season', 'record'],
};

await withPostgres(async (postgres) => {
  const clubs = [];
  for (const size of SIZES) clubs.push(await openClub(postgres, size));
  for (let turn = 0; turn < 5 * READS; turn++) for (const club of clubs) await club.time(club.group);

  const rows = [];
  for (const [name, [path, change]] of Object.entries(CASES)) {
    const times = clubs.map(() => []);
    for (let turn = 0; turn < READS; turn++) {
      for (const [index, club] of clubs.entries()) {
        if (change) await club[change](turn);
        times[index].push(await club.time(club[path]));
      }
    }
    const [small, large] = times.map((each) => median(each));
    rows.push([name, small.toFixed(1), large.toFixed(1), (large / small).toFixed(2)]);
  }
  console.log(table(['Players in the club', ...SIZES.map((size) => `ms, ${whole(size)}`), 'ratio'], rows));
});
