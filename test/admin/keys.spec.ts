import { beforeAll, describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { exported, importedFrom, verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { dataDirectory } from '../support/directories.js';
import { appendTo } from '../support/event-store.js';
import {
  ADMIN_TOKEN,
  allPages,
  environmentFor,
  FIRST_WINS,
  refusal,
  startService,
} from '../support/service.js';
import { listen } from '../support/streams.js';

let service;

beforeAll(async () => {
  service = await startService({ FOURFOLD_READS: 'players' });
});

async function newKey(role, name = 'Front desk', { admin, anyone } = service) {
  const key = await admin.createKey(name, role);
  return { ...key, admin: anyone.asAdmin(key.token), reader: anyone.withToken(key.token) };
}

const finishedGame = async () => service.play(await service.register(), await service.register(), FIRST_WINS);

describe('a key', () => {
  it('is shown with its token once, and listed without, also when it is revoked', async () => {
    const { admin, anyone, request } = await startService();
    const made = await request('POST /v1/admin/keys', {
      as: { token: ADMIN_TOKEN },
      body: { name: ' Pani Żak ', role: 'Auditor' },
    });
    const { id, token } = made.body;
    const other = await admin.createKey('Hall', 'reader');

    expect([made.status, made.body]).toEqual([
      201,
      { id, name: 'Pani Żak', role: 'auditor', token: expect.stringMatching(/^ffk\.[\w-]{43}$/) },
    ]);
    expect([await anyone.asAdmin(token).me(), await admin.me()]).toEqual([
      { id, name: 'Pani Żak', role: 'auditor' },
      { id: null, name: null, role: 'admin' },
    ]);

    await admin.revokeKey(id);
    await admin.revokeKey(id);

    const [first, second, revoked] = (await admin.events()).items;
    expect((await allPages((page) => admin.keys(page), 1)).flat()).toEqual([
      { id: other.id, name: 'Hall', role: 'reader', createdAt: second.at, revokedAt: null },
      { id, name: 'Pani Żak', role: 'auditor', createdAt: first.at, revokedAt: revoked.at },
    ]);
    expect([first, revoked].map(({ type, data }) => [type, data])).toEqual([
      ['KeyCreated', { keyId: id, role: 'auditor' }],
      ['KeyRevoked', {}],
    ]);
    expect((await exported(admin)).join()).not.toContain(token);
  });

  it('is made once by a request that is repeated, and not again once it is revoked', async () => {
    const key = await service.admin.createKey('Once', 'reader');

    expect(await service.admin.createKey('Once', 'reader', key.token)).toEqual(key);
    expect(await refusal(service.admin.createKey('Once', 'admin', key.token))).toBe('400 invalid-request');
    await service.admin.revokeKey(key.id);
    expect(await refusal(service.admin.createKey('Once', 'reader', key.token))).toBe('400 invalid-request');
  });

  it.each([
    ['', 'reader'],
    ['x'.repeat(81), 'reader'],
    ['Desk\u001b[2J', 'reader'],
    ['Desk', 'owner'],
    ['Desk', 'reader', 'ffk.short'],
  ])('is refused as %j, %j', async (...request) => {
    expect(await refusal(service.admin.createKey(...request))).toBe('400 invalid-request');
  });

  it.each(['nonsense', randomUUID()])('cannot be revoked as %s', async (id) => {
    expect(await refusal(service.admin.revokeKey(id))).toBe('404 key-not-found');
  });

  it('loses its streams when it is revoked, and no other does', async () => {
    const keys = [await newKey('reader'), await newKey('reader')];
    const streams = await Promise.all(
      keys.map(({ reader }) => listen(reader, (client) => client.watchLobby())),
    );

    await service.admin.revokeKey(keys[0].id);

    expect(await streams[0].ended).toMatchObject({
      code: 'unauthenticated',
      message: expect.stringContaining('revoked'),
    });
    await (await service.register()).createGame();
    await streams[1].hasHeard('GameCreated');
  });

  it('opens no admin route on a node that has no root token, and still reads', async () => {
    const club = await startService({ FOURFOLD_READS: 'players' });
    const { token } = await club.admin.createKey('Head', 'admin');
    const { anyone } = await club.restart(undefined, { FOURFOLD_ADMIN_TOKEN: '' });

    // The embedded database makes a root token of its own.
    expect(await refusal(anyone.asAdmin(token).head())).toBe(
      club.location.url ? '403 forbidden' : 'accepted',
    );
    expect((await anyone.withToken(token).games()).items).toEqual([]);
  });
});

describe('what a key does', () => {
  it('is in the audit under its name, also after it is revoked', async () => {
    const [key, { id }] = [await newKey('organiser', 'Pan Nowak'), await finishedGame()];

    await key.admin.voidGame(id, 'mistake');
    await service.admin.revokeKey(key.id);

    expect((await service.admin.audit(id)).items.at(-1)).toMatchObject({
      type: 'GameVoided',
      actor: `admin:${key.id}`,
      actorName: 'Pan Nowak',
    });
    expect(
      (await service.request(`GET /v1/admin/games/${id}/audit?format=text`, { as: { token: ADMIN_TOKEN } }))
        .body,
    ).toContain(`by admin:${key.id} (Pan Nowak), request`);
  });

  it('is found by its actor, and among all admins’', async () => {
    const { position: after } = await service.admin.head();
    const [key, { id }] = [await newKey('organiser'), await finishedGame()];
    await key.admin.voidGame(id, 'mistake');
    await service.admin.unvoidGame(id);
    const typesBy = async (actor) =>
      (await service.admin.events({ actor, after })).items.map(({ type }) => type);

    expect(await typesBy(`admin:${key.id}`)).toEqual(['GameVoided']);
    expect(await typesBy('admin')).toEqual(['KeyCreated', 'GameVoided', 'GameUnvoided']);
  });

  it('has idempotency keys of its own', async () => {
    const [key, one, other] = [await newKey('organiser'), await finishedGame(), await finishedGame()];

    await service.admin.voidGame(one.id, 'mistake', { idempotencyKey: 'shared' });

    expect((await key.admin.voidGame(other.id, 'mistake', { idempotencyKey: 'shared' })).voided).toBe(true);
  });

  it('is on record when it issues a player’s token, which gives no role', async () => {
    const key = await newKey('organiser', 'Pan Nowak');
    const { id } = await key.admin.createPlayer('Enrolled');
    const { token } = await key.admin.replaceToken(id);

    expect(
      (await service.admin.auditPlayer(id)).items.map(({ type, actor, actorName }) => [
        type,
        actor,
        actorName,
      ]),
    ).toEqual(
      ['PlayerRegistered', 'CardIssued', 'TokenReplaced', 'CardIssued'].map((type) => [
        type,
        `admin:${key.id}`,
        'Pan Nowak',
      ]),
    );
    expect((await service.anyone.withToken(token).tokens()).items).toEqual([
      {
        id: 3,
        issuedAt: expect.any(String),
        issuedBy: 'admin',
        via: null,
        device: null,
        shared: false,
        current: true,
      },
    ]);
    expect(await refusal(service.anyone.asAdmin(token).me())).toBe('403 forbidden');
  });

  it('survives an export, and verifies', async () => {
    const [kept, revoked] = [await newKey('auditor', 'Kept'), await newKey('admin')];
    await revoked.admin.revokeKey(revoked.id);

    const { admin, anyone } = await importedFrom(service.admin);

    expect(await admin.keys()).toEqual(await service.admin.keys());
    expect(await verified(anyone.asAdmin(kept.token))).toMatchObject({ ok: true, findings: [] });
    expect(await refusal(anyone.asAdmin(revoked.token).me())).toBe('401 unauthenticated');
  });

  it.each([
    [
      'an organiser',
      'organiser',
      'key',
      'KeyCreated',
      (keyId) => ({ keyId, role: 'admin' }),
      'No command by',
    ],
    [
      'an auditor',
      'auditor',
      'player',
      'PlayerRegistered',
      (playerId) => ({ playerId }),
      'may change nothing',
    ],
    [
      'a key that was never made',
      undefined,
      'player',
      'PlayerRegistered',
      (playerId) => ({ playerId }),
      'never made',
    ],
  ])('is a finding if %s could not have done it', async (_, role, category, type, dataOf, why) => {
    const [club, id] = [await startService(), randomUUID()];
    const actor = `admin:${role ? (await newKey(role, 'Desk', club)).id : randomUUID()}`;

    const { admin } = await club.restart(({ writer }) =>
      writer.append(appendTo(`${category}-${id}`, 0, [{ type, data: dataOf(id) }], { actor })),
    );

    expect((await verified(admin)).findings).toEqual([
      { kind: 'finding', layer: 'rules', position: role ? 2 : 1, message: expect.stringContaining(why) },
    ]);
  });
});

describe('the admin commands, with a key', () => {
  it('do what its role may, and say which role they lack', async () => {
    const environment = { FOURFOLD_URL: service.url, FOURFOLD_ADMIN_TOKEN: (await newKey('auditor')).token };

    expect((await command(['verify'], environment).ended).code).toBe(0);
    expect(await command(['export', '-'], environment).ended).toEqual({
      code: 1,
      stdout: '',
      stderr: 'This needs the role admin, and your key has the role auditor.\n',
    });
  });

  it('import, which needs no token', async () => {
    const file = (await exported(service.admin)).join('\n');
    const environment = {
      ...environmentFor(await createDatabase()),
      FOURFOLD_ADMIN_TOKEN: (await newKey('admin')).token,
    };

    expect(await command(['import', '-'], environment).pipe(file)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Imported/),
    });
  });

  it('do not make it the root token of a server that they start', async () => {
    const directory = dataDirectory();
    const club = await startService({ location: { directory } });
    const { token } = await club.admin.createKey('Auditor', 'auditor');
    await club.stop();

    const { code, stderr } = await command(['export', '-'], {
      FOURFOLD_DATA_DIR: directory,
      FOURFOLD_ADMIN_TOKEN: token,
      PORT: new URL(club.url).port,
    }).ended;

    expect([code, stderr]).toEqual([1, expect.stringContaining('This needs the role admin')]);
  });
});
