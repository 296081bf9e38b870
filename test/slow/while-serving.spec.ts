import { beforeAll, expect, it } from '@jest/globals';
import { get } from 'node:http';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { caughtUp, exported, keepPlaying, rebuilt, verified } from '../support/admin.js';
import { startBusyClub } from '../support/club.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { ADMIN_TOKEN, connectTo, environmentFor, startService } from '../support/service.js';

let service;

beforeAll(async () => (service = await startBusyClub(20_000)), 120_000);

const rowsOf = async (database) => ({
  games: await database.query('SELECT * FROM games ORDER BY id'),
  results: await database.query('SELECT * FROM reporting.player_results ORDER BY player_id, sequence'),
  standings: await database.query('SELECT * FROM reporting.standings ORDER BY player_id'),
});

it('verify raises no false alarm while games are played, and holds none of them up', async () => {
  const play = keepPlaying(service);
  const steps = new Set();
  await play.more(1);
  const headsMeanwhile = new Set();

  for await (const line of service.admin.verify()) {
    expect(line).toMatchObject(line.kind === 'verdict' ? { ok: true } : { kind: 'progress' });
    if (line.step === 'log') headsMeanwhile.add((await service.admin.head()).position);
    steps.add(line.step ?? line.kind);
  }
  // The log went on growing between the pages of its own check.
  expect(headsMeanwhile.size).toBeGreaterThan(2);
  expect(
    await Promise.all([verified(service.admin), verified(service.admin), rebuilt(service.admin, 'rankings')]),
  ).toMatchObject([{ ok: true }, { ok: true }, undefined]);

  await play.stop();
  expect([...steps]).toEqual([
    'log',
    'game_rows',
    'ranking_rows',
    'tournament_rows',
    'tournament_standing_rows',
    'tournament_pairing_rows',
    'verdict',
  ]);
}, 120_000);

it('verify gives up its scratch copies, also when its caller hangs up', async () => {
  for await (const line of service.admin.verify()) if (line.done > 2000) break;
  await verified(service.admin);

  let scratch;
  service = await service.restart(
    async ({ database }) =>
      (scratch = await database.query(`SELECT FROM checkpoints WHERE state = 'scratch'`)),
  );
  expect(scratch).toEqual([]);
}, 120_000);

it('an export that is read slowly holds up no game, and is of one instant', async () => {
  const play = keepPlaying(service);
  await play.more(4);
  const [response] = await once(
    get(`${service.url}/v1/admin/export`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } }),
    'response',
  );

  await play.more(12);
  expect(response.complete).toBe(false);
  const file = await text(response);
  await play.stop();

  const location = await createDatabase();
  expect(await command(['import', '-'], environmentFor(location)).pipe(file)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Imported/),
  });
  const copy = await startService({ location });
  const { head } = JSON.parse(file.trimEnd().split('\n').at(-1));
  expect(await verified(copy.admin)).toMatchObject({ ok: true, head });
  expect((await service.admin.head()).position).toBeGreaterThan(head.position);
  expect(JSON.parse((await exported(copy.admin)).at(-1)).head).toEqual(head);
  await copy.stop();
}, 120_000);

it('a player’s statistics are of one instant', async () => {
  const [ola, jan] = [await service.register(), await service.register()];
  let isPlaying = true;
  const tables = Array.from({ length: 4 }, async (_, table) => {
    while (isPlaying) await [ola, jan][table % 2].resign((await service.play(ola, jan, [4, 4])).id);
  });

  for (let reads = 0; reads < 30; reads++) {
    for (const { played, asFirst } of await Promise.all([1, 2, 3, 4].map(() => ola.playerStats(ola.id))))
      expect(asFirst.played).toBe(played);
  }
  isPlaying = false;
  await Promise.all(tables);
}, 120_000);

it('a rebuild under load fails no read, and gives identical rows', async () => {
  const play = keepPlaying(service);
  const { total } = await service.anyone.ranking();
  const {
    items: [oldGame],
  } = await service.anyone.games({
    status: 'finished',
    to: new Date().toISOString(),
    player: (await service.anyone.ranking()).items[0].player.id,
  });
  let [isRebuilding, reads] = [true, 0];
  const rebuilding = Promise.all(['games', 'rankings'].map((name) => rebuilt(service.admin, name))).finally(
    () => (isRebuilding = false),
  );

  for (; isRebuilding; reads++) {
    expect((await service.anyone.ranking()).total).toBeGreaterThanOrEqual(total);
    expect((await service.anyone.game(oldGame.id)).moves).toEqual(oldGame.moves);
  }
  await Promise.all([rebuilding, play.more(4)]);
  await play.stop();
  await caughtUp(service.admin);
  expect(reads).toBeGreaterThan(1);

  let underLoad;
  service = await service.restart(async ({ database }) => (underLoad = await rowsOf(database)));
  for (const name of ['games', 'rankings']) await rebuilt(service.admin, name);
  await caughtUp(service.admin);
  service = await service.restart(async ({ database }) => expect(await rowsOf(database)).toEqual(underLoad));
}, 120_000);

it('a rebuild goes on from where it was after kill -9', async () => {
  await service.stop();
  const progress = async ({ admin }) => (await admin.projections()).items[0].rebuildPosition;
  const doomed = await serve(environmentFor(service.location));
  const first = await connectTo(doomed.url);
  await first.admin.rebuild('games');

  let reached;
  while ((reached = await progress(first)) === 0);
  await doomed.kill('SIGKILL');

  const generations = async ({ database }) =>
    database.query(
      `SELECT generation FROM checkpoints WHERE projection = 'games' AND generation > 0 AND state <> 'retired' ORDER BY 1`,
    );
  let interrupted;
  service = await service.restart(async (store) => (interrupted = await generations(store)));
  expect(interrupted).toHaveLength(2);
  expect((await progress(service)) ?? Infinity).toBeGreaterThanOrEqual(reached);
  await eventually(async () => expect(await progress(service)).toBeNull());
  expect((await verified(service.admin)).ok).toBe(true);
  await service.restart(async (store) => expect(await generations(store)).toEqual([interrupted[1]]));
}, 120_000);
