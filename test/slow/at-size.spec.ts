import { expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { once } from 'node:events';
import { connect } from 'node:net';
import { startBusyClub } from '../support/club.js';
import { range } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { allPages, startService } from '../support/service.js';
import { listen } from '../support/streams.js';

it('CSV is the whole list, whatever the limit', async () => {
  const service = await startService();
  const creators = await Promise.all(range(1, 50).map(() => service.register()));
  await creators[0].createGame();
  for (let made = 0; made < 2050; made += 50)
    await Promise.all(creators.map((creator) => creator.createGame()));

  const { body } = await service.request('GET /v1/games?format=csv&limit=1');
  const ids = parse(body, { bom: true, columns: true }).map(({ id }) => id);

  expect([ids.length, new Set(ids).size]).toEqual([2051, 2051]);
});

it('a stream resumes from the start of a log that takes many pages', async () => {
  const { anyone, admin } = await startBusyClub(24_000);
  const games = (await allPages((page) => anyone.games(page), 500)).flat();
  const playerId = games[0].players.red.id;
  const own = games.filter(({ players }) => [players.red.id, players.green.id].includes(playerId));

  const lobby = await listen(anyone, (client) => client.watchLobby({ after: 0 }));
  const mine = await listen(anyone.withToken(playerId), (client) => client.watchMyGames({ after: 0 }));

  const ends = ({ updates }) =>
    updates
      .map(({ game }) => game)
      .filter(({ result }) => result)
      .sort((a, b) => a.id.localeCompare(b.id));
  await eventually(() => expect(lobby.updates.length).toBe(3 * games.length));
  expect(ends(lobby)).toEqual(games.toSorted((a, b) => a.id.localeCompare(b.id)));
  await eventually(() => expect(ends(mine)).toEqual(own.toSorted((a, b) => a.id.localeCompare(b.id))));
  expect(lobby.updates.at(-1).cursor).toBe(String((await admin.head()).position));
});

it('a reader who stops reading is dropped, and one who reads misses nothing', async () => {
  const club = await startService({ FOURFOLD_MAX_STREAMS: '2', FOURFOLD_MAX_BOARD_SIDE: '200' });
  const players = [await club.register(), await club.register()];
  const { id } = await club.play(...players, [], { columns: 200, rows: 200, connect: 200 });
  const path = `/v1/games/${id}/stream`;
  const reader = await listen(club.anyone, (client) => client.watchGame(id));
  const sleeper = connect(new URL(club.url).port, '127.0.0.1').on('error', () => undefined);
  sleeper.write(`GET ${path} HTTP/1.1\r\nHost: club\r\n\r\n`);
  await once(sleeper, 'readable');
  const hasRoom = async () => (await fetch(club.url + path, { method: 'HEAD' })).ok;
  expect((await club.request(`GET ${path}`)).body).toMatchObject({ status: 503, code: 'unavailable' });

  let moves = 0;
  for (; moves < 2000 && !(await hasRoom()); moves++)
    await players[moves % 2].dropDisc(id, 1 + Math.floor(moves / 200));

  expect(await hasRoom()).toBe(true);
  const late = await listen(club.anyone, (client) => client.watchGame(id, { after: 1 }));
  for (const { updates } of [reader, late])
    await eventually(() => expect(updates.map(({ game }) => game.version)).toEqual(range(2, 2 + moves)));
  sleeper.destroy();
});
