import { describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { caughtUp, verified } from '../support/admin.js';
import { createDatabase } from '../support/databases.js';
import { dataDirectory, temporaryDirectory } from '../support/directories.js';
import { appendTo, openStore, range } from '../support/event-store.js';
import { gameCreated } from '../support/given.js';
import { fourfold, serve } from '../support/processes.js';
import {
  ADMIN_TOKEN,
  connectTo,
  environmentFor,
  FIRST_WINS,
  refusal,
  startService,
} from '../support/service.js';

const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=160' };

it.concurrent(
  'a player whom 10,000 accounts have invited to the largest board gets each once, from a node with a small heap',
  async () => {
    const location = await createDatabase();
    const node = await connectTo((await serve({ ...environmentFor(location), ...SMALL_HEAP })).url);
    const [ola, { writer }] = [await node.register(), await openStore(location)];
    const ids = range(1, 10_000).map(() => randomUUID());
    await Promise.all(
      ids.map((gameId) => {
        const created = gameCreated({
          gameId,
          playerId: randomUUID(),
          invited: ola.id,
          columns: 100,
          rows: 100,
        });
        return writer.append(appendTo(`game-${gameId}`, 0, [created]));
      }),
    );
    await caughtUp(node.admin);

    const opening = [];
    for await (const { game, cursor } of ola.withOptions({ fetch }).watchMyGames()) {
      opening.push(game.id);
      if (cursor) break;
    }

    expect(opening.toSorted()).toEqual(ids.toSorted());
  },
  180_000,
);

it('invitations that come while a slow reader gets their opening do not end it', async () => {
  const service = await startService();
  const [ola, ...inviters] = [await service.register(), await service.register(), await service.register()];
  const invite = async (inviter, count) => {
    for (let sent = 0; sent < count; sent += 50)
      await Promise.all(
        range(1, 50).map(() =>
          inviter.withOptions({ fetch }).createGame({ opponent: ola.id, columns: 100, rows: 100 }),
        ),
      );
  };
  await invite(inviters[0], 1000);
  const unread = await new Promise((resolve) =>
    get(`${service.url}/v1/me/stream`, { headers: { authorization: `Bearer ${ola.token}` } }, resolve),
  );

  await invite(inviters[1], 450);

  const heard = new Set();
  for await (const line of createInterface({ input: unread })) {
    if (line.startsWith('data: ')) heard.add(JSON.parse(line.slice(6)).game.id);
    if (heard.size === 1450) break;
  }
  unread.destroy();
  expect(heard.size).toBe(1450);
}, 180_000);

it.concurrent(
  'the embedded database keeps none of its replies, so a node with a small heap can send 300 MB of them',
  async () => {
    const node = await connectTo(
      (await serve({ ...environmentFor({ directory: dataDirectory() }), ...SMALL_HEAP })).url,
    );
    const ola = (await node.register()).withOptions({ fetch });
    await Promise.all(range(1, 100).map(() => ola.createGame({ columns: 100, rows: 100 })));

    for (let read = 0; read < 300; read++) expect((await ola.games({ limit: 100 })).items).toHaveLength(100);
  },
  180_000,
);

describe('a player', () => {
  it('is declined a rematch three times at most, and withdrawing one does not clear the count', async () => {
    const service = await startService();
    const [ola, jan] = [await service.register(), await service.register()];
    const { id } = await service.play(ola, jan, FIRST_WINS);

    for (const canceller of [jan, ola, jan, ola, jan]) await canceller.cancelGame((await ola.rematch(id)).id);

    expect(await refusal(ola.rematch(id))).toBe('409 rematch-declined');
    expect((await verified(service.admin)).findings).toEqual([]);
  });
});

it('a long game is replayed and resumed rightly across the pages in which it is read', async () => {
  const service = await startService();
  const [ola, jan] = [await service.register(), await service.register()];
  const moves = range(0, 349).map((index) => 1 + Math.floor(index / 20));
  const { id, board } = await service.play(ola, jan, moves, { columns: 20, rows: 20, connect: 20 });
  const { anyone } = await service.restart();

  expect(await anyone.replay(id)).toMatchObject({ moves, board });
  for (const move of [98, 99, 198])
    expect((await anyone.replay(id, { move })).moves).toEqual(moves.slice(0, move));
  for (const after of [0, 100, 301]) {
    const seen = [];
    for await (const { game } of anyone.watchGame(id, { after }))
      if (seen.push(game.moves) === 352 - after) break;
    expect(seen).toEqual(range(after + 1, 352).map((version) => moves.slice(0, Math.max(0, version - 2))));
  }
}, 120_000);

it.concurrent(
  'an export whose lines are padded with 400 MB of spaces imports in a small heap',
  async () => {
    const service = await startService();
    await Promise.all(range(1, 220).map(() => service.register()));
    const file = join(temporaryDirectory(), 'padded.ndjson.gz');
    const { body } = await service.request('GET /v1/admin/export', { as: { token: ADMIN_TOKEN } });
    await pipeline(
      function* () {
        for (const line of body.trim().split('\n')) yield `${line.padEnd(950_000)}\n`;
      },
      createGzip({ level: 1 }),
      createWriteStream(file),
    );

    expect(
      await fourfold(['import', file], { ...environmentFor(await createDatabase()), ...SMALL_HEAP }).ended,
    ).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Imported 220 events and 220 players'),
    });
  },
  180_000,
);
