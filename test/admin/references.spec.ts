import { beforeAll, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { exported, importedFrom, verified } from '../support/admin.js';
import { FIRST_WINS, refusal, startService } from '../support/service.js';

let service, admin, key;

beforeAll(async () => {
  service = await startService();
  ({ admin } = service);
  key = await admin.createKey('Marks', 'reader');
});

const enrol = (names, references, tokens) => admin.enrol(names, tokens, undefined, { references });
const referenceOf = async ({ id }) => (await admin.player(id)).reference;

async function registered(name, reference) {
  const player = await service.register(name);
  if (reference) await admin.setReference(player.id, reference);
  return player;
}

async function csv(path, as) {
  const { body, headers } = await service.request(`GET ${path}?format=csv`, { as });
  return { headers, body, rows: parse(body, { bom: true }) };
}

it('is given on enrolling, which can be repeated, and is found in any case', async () => {
  const send = (tokens) => enrol(['Ada', 'Ben', 'Cy'], [' 007 ', 's12', null], tokens);
  const { items } = await send();

  expect(await send(items.map(({ token }) => token))).toMatchObject({
    items: items.map(({ id }) => ({ id })),
  });
  expect(await Promise.all(items.map(referenceOf))).toEqual(['007', 's12', undefined]);
  const checks = await admin.checkNames(['A', 'B', 'C'], ['7', 'S12', null]);
  expect(checks.items.map(({ holder }) => holder?.name)).toEqual([undefined, 'Ben', undefined]);
});

it('is one player’s alone, and a clash enrols nobody', async () => {
  const [, other] = [await registered('Dee', 'd1'), await registered('Eli')];

  expect(await refusal(admin.setReference(other.id, 'D1'))).toBe('409 reference-taken');
  for (const references of [
    ['f1', 'd1'],
    ['f1', 'F1'],
  ])
    expect(await refusal(enrol(['Fay', 'Gus'], references))).toBe('409 reference-taken');
  for (const references of [['f1'], ['f1', 7], ['f1', ' '], ['f1', 'a\0'], ['f1', 'x'.repeat(41)]])
    expect(await refusal(enrol(['Fay', 'Gus'], references))).toMatch(/^400 invalid-request/);
  expect(await refusal(admin.player('Fay'))).toBe('404 player-not-found');
});

it('is changed and removed by one event each, which does not hold it', async () => {
  const { id } = await registered('Hal', 'hal-first');
  for (const reference of ['hal-second', 'hal-second'])
    expect((await admin.setReference(id, reference)).reference).toBe(reference);
  await admin.removeReference(id);
  await admin.removeReference(id);
  expect(await referenceOf({ id })).toBeUndefined();

  const { items } = await admin.events({ type: 'ReferenceChanged', limit: 100 });
  expect(items.map(({ data }) => data).filter(({ playerId }) => playerId === id)).toEqual(
    Array(3).fill({ playerId: id }),
  );
});

it('is the last column of the ranking and the standings for a key, and for nobody else', async () => {
  const [ida, jo] = [await registered('Ida', '000451'), await registered('Jo', '=1+1')];
  const game = await service.play(ida, jo, FIRST_WINS);
  const { id } = await admin.createTournament({ name: 'Cup', format: 'round-robin', venue: 'board' });
  await admin.enter(id, [ida.id, jo.id]);

  for (const path of ['/v1/rankings', `/v1/tournaments/${id}/standings`]) {
    const [open, keyed] = [await csv(path), await csv(path, key)];
    expect(keyed.rows.map((row) => row.at(-1)).sort()).toEqual(["'=1+1", '000451', 'reference']);
    expect(keyed.body).toContain(',"000451"\r\n');
    expect(keyed.rows.map((row) => row.slice(0, -1))).toEqual(open.rows);
    expect((await csv(path, ida)).body).toBe(open.body);
    expect(keyed.headers['cache-control']).toBe('no-store');
    expect(keyed.headers.etag).toBeUndefined();
    expect(open.headers.vary).toContain('Authorization');
  }
  const recorded = await admin.recordGame({ first: 'Ida', second: 'Jo', winner: 'first' });
  for (const path of ['players', 'players/Ida', 'rankings', `games/${game.id}`, `games/${recorded.id}`])
    expect(JSON.stringify((await service.request(`GET /v1/${path}`)).body)).not.toContain('"000451"');
  expect((await service.request('GET /v1/me/export', { as: ida })).body.account.reference).toBe('000451');
});

it('stands for the survivor of a merge that has none, until that is undone', async () => {
  const [old, kept, rival] = [
    await registered('Kim', 'k9'),
    await registered('Kim B'),
    await registered('Lu'),
  ];
  await service.play(kept, rival, FIRST_WINS);
  const inRanking = async () =>
    (await csv('/v1/rankings', key)).rows.find((row) => row[1] === kept.id).at(-1);

  await admin.merge(old.id, kept.id);
  expect(await inRanking()).toBe('k9');
  await admin.unmerge(old.id);
  expect([await inRanking(), await referenceOf(old)]).toEqual(['', 'k9']);
});

it('survives an export and an import, but not an erasure', async () => {
  const [kept, gone] = [await registered('Mo', '0099'), await registered('Ned', 'ned-77')];
  await admin.erase(gone.id);

  expect((await exported(admin)).join()).not.toContain('ned-77');
  expect(await refusal(admin.setReference(gone.id, 'n'))).toBe('404 player-not-found');
  const copy = await importedFrom(admin);
  expect((await copy.admin.player(kept.id)).reference).toBe('0099');
  expect(await verified(copy.admin)).toMatchObject({ ok: true });
});
