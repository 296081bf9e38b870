import { expect, it } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exported, verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { fromRoot } from '../support/processes.js';
import { naiveTable, recount } from '../support/recount.js';
import { ADMIN_TOKEN, environmentFor, startService } from '../support/service.js';

// Each folder holds an export as a release wrote it, and what that release answered. Never edit one: add another.

const FORMATS = fromRoot('test/formats');

/** Earlier releases got these wrong after a void or a late entry. They are checked against a recount instead. */
const CORRECTED = ['rating', 'ratingDeviation', 'provisional', 'streak', 'bestStreak'];

const asCounted = (reply) =>
  JSON.parse(JSON.stringify(reply), (name, value) => (CORRECTED.includes(name) ? undefined : value));

/** For a list whose order went by ratings, or by entry. */
const inAnyOrder = ({ items }) =>
  asCounted(items)
    .map(({ rank, ...item }) => JSON.stringify(item))
    .sort();

it.each(readdirSync(FORMATS))('the export in %s imports, verifies and can be played on', async (folder) => {
  const {
    head,
    ranking,
    games,
    players = [],
    retries = [],
    seasons = [],
    keys = [],
    keyholders = [],
    audits = {},
    standings = {},
    reads = {},
    token,
    liveGame,
    liveTournament,
  } = JSON.parse(readFileSync(join(FORMATS, folder, 'expected.json'), 'utf8'));
  const location = await createDatabase();

  expect(
    await command(['import', join(FORMATS, folder, 'export.ndjson')], environmentFor(location)).ended,
  ).toMatchObject({ code: 0 });

  const { admin, anyone, request } = await startService({ location });
  expect(await verified(admin, head)).toMatchObject({ ok: true, head });
  const { items } = await anyone.ranking();
  expect(items).toMatchObject(asCounted(ranking));
  const events = (await exported(admin))
    .map((line) => JSON.parse(line))
    .filter(({ kind }) => kind === 'event');
  expect(items).toMatchObject(
    naiveTable(recount(events)).map(({ id, ratingTenths, ...counts }) => ({
      player: { id },
      rating: ratingTenths / 10,
      ...counts,
    })),
  );
  expect((await anyone.games()).items).toMatchObject(games);
  expect((await anyone.seasons()).items).toEqual(
    seasons.map((season) => ({ points: { win: 3, draw: 1, loss: 0 }, group: null, ...season })),
  );
  expect((await admin.keys()).items).toEqual(keys);
  for (const { token, ...key } of keyholders) expect(await anyone.asAdmin(token).me()).toEqual(key);
  for (const [id, entries] of Object.entries(audits)) {
    // Earlier releases kept the notes on an erased player's games, and none is kept now.
    const hasErased = Object.values((await anyone.game(id)).players).some((seat) => seat?.name === null);
    const kept = hasErased ? entries.map((entry) => ({ ...entry, note: null })) : entries;
    expect((await admin.audit(id)).items).toMatchObject(kept);
  }
  for (const [id, rows] of Object.entries(standings))
    expect((await anyone.standings(id)).items.map(({ decidedBy: _, ...row }) => row)).toEqual(rows);
  for (const account of players) expect(await admin.player(account.id)).toMatchObject(account);
  for (const [path, body] of Object.entries(reads)) {
    const reply = await request(`GET ${path}`, { as: { token: ADMIN_TOKEN } });
    if (/sort=rating|ratings$/.test(path)) expect(inAnyOrder(reply.body)).toEqual(inAnyOrder(body));
    else expect(reply).toMatchObject({ status: 200, body: asCounted(body) });
  }

  for (const { path, token, key, body, status, reply } of retries) {
    const retry = { as: { token }, headers: { 'idempotency-key': key }, body };
    expect(await request(`POST ${path}`, retry)).toMatchObject({ status, body: reply });
  }
  expect(await admin.head()).toEqual(head);

  const player = anyone.withToken(token);
  expect((await player.dropDisc(liveGame, 4, { idempotencyKey: 'first move' })).moves).toEqual([4]);
  expect((await player.resign(liveGame)).status).toBe('finished');

  if (liveTournament) {
    const { id, game, token, nextRound } = liveTournament;
    await anyone.withToken(token).resign(game);
    await eventually(async () => expect((await anyone.tournament(id)).round).toBe(nextRound));
  }
  expect((await verified(admin)).findings).toEqual([]);
});
