import { beforeAll, describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { decideAgain, evolve } from '#games';
import { caughtUp } from '../support/admin.js';
import { createDatabase } from '../support/databases.js';
import { openStore, range } from '../support/event-store.js';
import { flood, untilAccepted } from '../support/flood.js';
import { scrape } from '../support/metrics.js';
import { fromRoot, serve } from '../support/processes.js';
import { seedGames, seedPlayers } from '../support/seed-games.js';
import { connectTo, environmentFor, FIRST_WINS, startService } from '../support/service.js';
import { sized } from '../support/sized.js';

const { paths } = JSON.parse(readFileSync(fromRoot('docs/openapi.json'), 'utf8'));

const needsNoKey = ({ security = [{}] }) => security.some((scheme) => !('admin' in scheme));
const needsToken = ({ security = [{}] }) => security.every((scheme) => Object.keys(scheme).length > 0);

/** Each read that needs no key, in each format, and those that the OpenAPI document leaves out. */
const READS = [
  ...Object.entries(paths).flatMap(([route, { get }]) => {
    if (!get || !needsNoKey(get)) return [];
    const { schema } = get.parameters.find(({ name }) => name === 'format');
    return ['json', 'csv', 'html']
      .filter((format) => schema.enum.includes(format))
      .map((as) => [route, as, get]);
  }),
  ...['/', '/docs', '/openapi.json', '/metrics'].map((route) => [route, 'it is', { parameters: [] }]),
];

/** They narrow what is read, or only choose where it starts. */
const LEFT_OUT =
  `around at board cursor dialect finishedFrom finishedTo group move opponent player players position provisional
  q round season sort status tournament version voided`.split(/\s+/);

let club;

/** What costs most, and is new each time where that defeats a cache. A parameter that is not known here fails the test. */
function costliest(route, { name, in: place, schema }, index) {
  const isSize = route.endsWith('/consistency');
  const values = {
    path: {
      id: route.endsWith('/presence') ? club.liveGame : club.longGame,
      player: club.players[0],
      other: club.players[1],
      tournamentId: club.cup,
      groupId: club.group,
    },
    query: {
      after: 0,
      asOf: new Date(club.filledAt + index).toISOString(),
      from: isSize ? 1 + index : new Date(Date.parse('1930-01-01') + index).toISOString(),
      to: isSize ? 10_000 + index : '2030-01-01',
      limit: schema.maximum,
      tz: 'Europe/Warsaw',
    },
  }[place];
  if (values[name] === undefined) throw new Error(`Say which ${name} costs most in ${route}.`);
  return values[name];
}

function pathOf(route, format, { parameters }, index) {
  const query = new URLSearchParams(parameters.length > 0 ? { format } : {});
  let path = route;
  for (const parameter of parameters) {
    const { name, in: place } = parameter;
    if (place === 'path') path = path.replace(`{${name}}`, costliest(route, parameter, index));
    else if (place === 'query' && name !== 'format' && !LEFT_OUT.includes(name))
      query.set(name, costliest(route, parameter, index));
  }
  return `${path}?${query}`;
}

async function fillClub(location) {
  const store = await openStore(location);
  const players = await seedPlayers(store, 300);
  await seedGames({ ...store, evolve, decideAgain }, players, sized(30_000, 150_000));
  await store.close();

  const service = await startService({ location });
  const [ola, jan] = players.map((id) => service.anyone.withToken(id).withOptions({ fetch }));
  const moves = range(0, sized(399, 1899)).map((index) => 1 + Math.floor(index / 100));
  const { id: longGame } = await service.play(ola, jan, moves, { columns: 100, rows: 100, connect: 100 });
  await ola.resign(longGame);
  const { id: liveGame } = await service.play(ola, jan);
  const { id: cup } = await service.admin.createTournament({ name: 'Cup', format: 'swiss', venue: 'board' });
  await service.admin.enter(cup, players.slice(0, 256));
  await service.admin.startTournament(cup);
  const { id: group } = await service.admin.createGroup({ name: 'Everybody', players });
  await caughtUp(service.admin);
  await service.stop();
  return { players, longGame, liveGame, cup, group, filledAt: Date.now() };
}

describe('with a heap of 512 MB and the rate limit on', () => {
  let node, service, opponent;

  beforeAll(async () => {
    const location = await createDatabase({ isMigrated: true });
    club = await fillClub(location);
    node = await serve({
      ...environmentFor(location),
      FOURFOLD_POOL_SIZE: '',
      FOURFOLD_RATE_LIMIT: 'on',
      FOURFOLD_SIGNING_KEY: randomUUID(),
      NODE_OPTIONS: '--max-old-space-size=512',
    });
    service = await connectTo(node.url);
    opponent = await service.register();
  }, 600_000);

  it.each(READS)(
    'a flood of %s as %s stops no command, and ends with its sender',
    async (route, format, read) => {
      const token = needsToken(read) ? club.players[0] : undefined;
      const single = await fetch(node.url + pathOf(route, format, read, 0), {
        headers: token && { authorization: `Bearer ${token}` },
      });
      await single.body.cancel();
      expect(single.status).toBe(200);

      const flooding = flood(node.url, {
        count: sized(1200, 2600),
        pathOf: (index) => pathOf(route, format, read, index),
        token,
        reads: (index) => index % 10 !== 9,
      });
      try {
        const newcomer = await service.register();
        expect((await service.play(newcomer, opponent, FIRST_WINS)).status).toBe('finished');
        await flooding;
        expect((await service.play(newcomer, opponent, FIRST_WINS)).status).toBe('finished');
      } finally {
        (await flooding).hangUp();
      }

      await untilAccepted(node.url);
      await sleep(1000);
      expect(await scrape(node.url)).toMatchObject({ fourfold_queued_requests: 0, fourfold_open_streams: 0 });
    },
  );
});
