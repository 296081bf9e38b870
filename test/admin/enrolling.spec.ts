import { beforeAll, expect, it } from '@jest/globals';
import { newToken } from '#client';
import { verified } from '../support/admin.js';
import { range } from '../support/event-store.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startService({ FOURFOLD_REGISTRATION: 'admin' });
});

const enrol = (body) => service.request('POST /v1/admin/players/batch', { as: { token: ADMIN_TOKEN }, body });

it('enrols a list in its order, each with a token that works', async () => {
  const { status, body } = await enrol({ names: ['  Zofia  Wójcik', 'Adam'] });

  expect([status, body]).toEqual([
    201,
    {
      items: ['Zofia Wójcik', 'Adam'].map((name) => ({
        id: expect.any(String),
        name,
        token: expect.any(String),
        code: expect.any(String),
        linkSecret: expect.any(String),
      })),
    },
  ]);
  for (const { id, name, token } of body.items)
    expect(await service.anyone.withToken(token).me()).toMatchObject({ id, name });
  expect((await service.anyone.players()).items.map(({ name }) => name)).toEqual(['Zofia Wójcik', 'Adam']);
});

it('enrols nobody if any name clashes, and names each that does', async () => {
  await service.admin.createPlayer('O’Brien');
  const head = await service.admin.head();

  const { status, body } = await enrol({ names: ['Ewa', "o'brien", 'Piotr', 'EWA'] });

  expect([status, body.code, body.errors]).toEqual([
    409,
    'name-taken',
    [
      { field: 'names.1', message: `The name "o'brien" is taken.` },
      { field: 'names.3', message: 'The name "EWA" clashes with names.0.' },
    ],
  ]);
  expect([await service.admin.head(), await refusal(service.anyone.player('Piotr'))]).toEqual([
    head,
    '404 player-not-found',
  ]);
});

it('gives the same players again if the reply was lost', async () => {
  const [names, tokens] = [
    ['Lost', 'Found'],
    [newToken(), newToken()],
  ];

  expect(await service.admin.enrol(names, tokens)).toEqual(await service.admin.enrol(names, tokens));
  expect(await refusal(service.admin.enrol(names))).toBe('409 name-taken');
  expect(await refusal(service.admin.enrol(['Others', 'Again'], tokens))).toBe('400 invalid-request');
});

it('lets one of two overlapping lists in', async () => {
  const outcomes = await Promise.all(
    [
      ['A', 'B'],
      ['B', 'C'],
    ].map((names) => refusal(service.admin.enrol(names))),
  );

  expect(outcomes.sort()).toEqual(['409 name-taken', 'accepted']);
});

it.each([
  [{ names: [] }, 'names'],
  [{ names: 'Ola' }, 'names'],
  [{ names: ['Ola', 7] }, 'names'],
  [{ names: ['Ola', null] }, 'names'],
  [{ names: range(1, 1001).map(String) }, 'names'],
  [{ names: ['Ola', ' '] }, 'names.1'],
  [{ names: ['a\0b'] }, 'names.0'],
  [{ names: ['Ola', 'Jan'], tokens: [newToken()] }, 'tokens'],
  [{ names: ['Ola', 'Jan'], tokens: Array(2).fill(newToken()) }, 'tokens'],
])('refuses a request (%#) for its field', async (request, field) => {
  expect((await enrol(request)).body).toMatchObject({ code: 'invalid-request', errors: [{ field }] });
});

it('looks names and ids up, and tells which would clash', async () => {
  const player = await service.admin.player((await service.admin.createPlayer('Strauß')).id);

  const { items } = await service.admin.checkNames(['STRAUSS', player.id, 'D’Arcy', "d'arcy", '..', 'a\0b']);

  expect(items).toEqual([
    { key: 'strauss', player },
    { key: null, player },
    ...Array(2).fill({ key: "d'arcy", player: null }),
    ...Array(2).fill({ key: null, player: null }),
  ]);
});

it('takes a thousand of the longest names, and no larger body, and verifies', async () => {
  const names = range(1000, 1999).map((number) => `${'🎲'.repeat(36)}${number}`);

  expect((await service.admin.enrol(names)).items).toHaveLength(1000);
  await expect(service.admin.enrol(names)).rejects.toThrow('990 more names clash. Nobody was enrolled.');
  expect((await enrol({ names: ['x'.repeat(256 * 1024)] })).status).toBe(413);
  expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
});
