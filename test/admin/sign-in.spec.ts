import { beforeAll, describe, expect, it } from '@jest/globals';
import { generateKeyPair } from 'jose';
import { newToken } from '#client';
import { exported, importedFrom, verified } from '../support/admin.js';
import { tablesWith } from '../support/databases.js';
import { startProvider } from '../support/provider.js';
import { refusal, startService } from '../support/service.js';
import { listen } from '../support/streams.js';

let provider, service;
let accounts = 0;

beforeAll(async () => {
  provider = await startProvider('http://127.0.0.1:1');
  service = await startService(provider.environment);
});

async function comeBack(form, { anyone } = service) {
  const { url, secret } = await anyone.beginSignIn();
  return { secret, query: await provider.visit(url, form) };
}

async function signIn(account, club = service) {
  const { secret, query } = await comeBack({ account }, club);
  return club.anyone.finishSignIn(secret, query);
}

const withClaims = (claims, account) => (provider.forgeNext(claims), signIn(account));

const clientOf = (player, { anyone } = service) => Object.assign(anyone.withToken(player.token), player);

/** A player who began by signing in, with as many more devices as are asked for. */
async function linkedPlayer(more = 0) {
  const account = `subject-${++accounts}`;
  const { ticket } = await signIn(account);
  const devices = [clientOf(await service.anyone.register(`Pupil ${accounts}`, undefined, ticket))];
  while (devices.length <= more) devices.push(clientOf((await signIn(account)).player));
  return Object.assign(devices, { account });
}

const works = (...devices) =>
  Promise.all(devices.map(async (device) => (await refusal(device.me())) === 'accepted'));

it('a player’s download has their link to the provider, and each device', async () => {
  const devices = await linkedPlayer(1);

  expect(JSON.parse(await (await devices[1].exportMe()).text())).toMatchObject({
    identity: {
      issuer: expect.stringContaining(provider.environment.FOURFOLD_OIDC_ISSUER),
      subject: devices.account,
    },
    devices: [{ issuedBy: 'player' }, { issuedBy: 'sign-in' }],
  });
});

describe('a first sign-in', () => {
  it('stores nothing until it has picked a name, and can pick another if one is taken', async () => {
    const { name } = await service.register();
    const head = await service.admin.head();
    const { player, ticket } = await signIn('newcomer');

    expect(await refusal(service.anyone.register(name, undefined, ticket))).toBe('409 name-taken');
    expect([player, await service.admin.head()]).toEqual([null, head]);

    const registered = await service.anyone.register('Newcomer', undefined, ticket);
    expect(await service.anyone.register('Newcomer', registered.token, ticket)).toEqual(registered);
    expect(await refusal(service.anyone.register('Twin', undefined, ticket))).toBe('409 already-linked');
    expect(await signIn('newcomer')).toEqual({
      player: { ...registered, token: expect.any(String) },
      ticket: null,
      account: null,
    });
  });

  it('links the player who is signed in, and nobody after them', async () => {
    const [ola, jan, { ticket }] = [await service.register(), await service.register(), await signIn('ola')];

    await ola.link(ticket);
    await ola.link(ticket);

    expect(await refusal(jan.link(ticket))).toBe('409 already-linked');
    expect(await refusal(ola.link((await signIn('another')).ticket))).toBe('409 already-linked');
    expect((await signIn('ola')).player.id).toBe(ola.id);
  });

  it('says whose account it is, and keeps that nowhere', async () => {
    const { ticket, account } = await signIn('zofia');
    await service.anyone.register('Zosia', undefined, ticket);

    expect(account).toBe('Pupil zofia (zofia@school.example)');
    expect(ticket).toHaveLength((await withClaims({ name: 'Z' }, 'zofib')).ticket.length);
    service = await service.restart(async ({ database }) => {
      for (const text of ['Pupil zofia', '@school.example'])
        expect(await tablesWith(database, text)).toEqual([]);
    });
  });

  it.each([
    [{ name: '<b>Ola</b>\n\u202eNowak\0' }, '<b>Ola</b> Nowak'],
    [{ name: { first: 'Ola' }, preferred_username: 'ola7' }, 'ola7'],
    [{ name: 'ola@school.example', email: 'ola@school.example' }, 'ola@school.example'],
    [{ name: '🙂'.repeat(500), email: 'o@school.example' }, `${'🙂'.repeat(98)} (o@school.example)`],
  ])('gives the account as one line of text (%#)', async (claims, expected) => {
    expect((await withClaims(claims, 'named')).account).toBe(expected);
  });

  it('takes no ticket that was not made here', async () => {
    const { ticket } = await signIn('forger');

    for (const forged of ['', 'nonsense', `${ticket.slice(0, -8)}AAAAAAAA`])
      expect(await refusal(service.anyone.register('Forger', undefined, forged))).toBe('400 sign-in-failed');
  });
});

describe('a player’s devices', () => {
  it('each get a token, and play one game together', async () => {
    const [[phone, laptop], jan] = [await linkedPlayer(1), await service.register()];
    const { id } = await service.play(phone, jan, [1, 2]);

    expect((await laptop.dropDisc(id, 1)).moves).toEqual([1, 2, 1]);
    expect(await laptop.tokens()).toEqual({
      items: [
        {
          id: 1,
          issuedAt: expect.any(String),
          issuedBy: 'player',
          via: null,
          device: null,
          shared: false,
          current: false,
        },
        {
          id: 3,
          issuedAt: expect.any(String),
          issuedBy: 'sign-in',
          via: 'provider',
          device: null,
          shared: false,
          current: true,
        },
      ],
      next: null,
      linked: true,
      hasCode: false,
      mayErase: true,
    });
  });

  it('get the same token again if the reply was lost', async () => {
    const [{ account }, token] = [await linkedPlayer(), newToken()];
    const { secret, query } = await comeBack({ account });

    const first = await service.anyone.finishSignIn(secret, query, token);

    expect(await service.anyone.finishSignIn(secret, query, token)).toEqual(first);
    expect((await clientOf(first.player).tokens()).items).toHaveLength(2);
  });

  it.each([
    [1, [false, true, true]],
    [3, [true, false, true]],
  ])('can end token %d alone, and its stream', async (id, expected) => {
    const devices = await linkedPlayer(2);
    const streams = await Promise.all(
      devices.map((device) => listen(device, (client) => client.watchMyGames())),
    );

    await devices[2].endToken(id);

    expect(await works(...devices)).toEqual(expected);
    expect(await streams[expected.indexOf(false)].ended).toMatchObject({ code: 'unauthenticated' });
    expect(await refusal(devices[2].endToken(id))).toBe('404 not-found');
    await devices[2].createGame();
    await streams[2].hasHeard('GameCreated');
  });

  it('all end when one of them replaces its token, and can sign in again', async () => {
    const devices = await linkedPlayer(2);

    expect(await refusal(devices[1].replaceToken(devices[2].token))).toBe('400 invalid-request');
    const fresh = clientOf(await devices[1].replaceToken());

    expect(await works(...devices, fresh)).toEqual([false, false, false, true]);
    expect(await works(clientOf((await signIn(devices.account)).player), fresh)).toEqual([true, true]);
  });

  it('all end with the link, when an admin replaces the token', async () => {
    const devices = await linkedPlayer(1);

    const fresh = clientOf(await service.admin.replaceToken(devices[0].id));

    expect(await works(...devices, fresh)).toEqual([false, false, true]);
    expect((await signIn(devices.account)).player).toBeNull();
  });

  it('keep their tokens from anybody who would register with one', async () => {
    const [, laptop] = await linkedPlayer(1);

    expect(await refusal(service.anyone.register('Thief', laptop.token))).toBe('400 invalid-request');
  });

  it('are 20 at most, and lose the oldest from a sign-in', async () => {
    const devices = await linkedPlayer(20);

    expect(await works(...devices.slice(0, 3), devices[20])).toEqual([true, false, true, true]);
    expect((await devices[20].tokens()).items).toHaveLength(20);
  });

  it('are all suspended together', async () => {
    const [phone, laptop] = await linkedPlayer(1);
    await laptop.me();

    await service.admin.suspend(phone.id);

    expect([await refusal(laptop.createGame()), await refusal(laptop.unlink())]).toEqual([
      '403 suspended',
      '403 suspended',
    ]);
  });

  it.each([
    ['player', (player) => player.unlink()],
    ['admin', ({ id }) => service.admin.unlink(id)],
  ])('go on after the %s has unlinked them, and sign in no more', async (_, unlink) => {
    const devices = await linkedPlayer(1);

    await unlink(devices[1]);

    expect(await works(...devices)).toEqual([true, true]);
    expect((await signIn(devices.account)).player).toBeNull();
  });
});

describe('a sign-in fails, and signs nobody in,', () => {
  const changed = (query, name, value) => {
    const parameters = new URLSearchParams(query);
    parameters.set(name, value);
    return parameters.toString();
  };
  const forging = (claims) => (attempt) => (provider.forgeNext(claims), attempt);

  it.each([
    [
      'with a wrong state',
      ({ secret, query }) => ({ secret, query: changed(query, 'state', 'x') }),
      'not for the sign-in that was begun here',
    ],
    [
      'in another browser',
      ({ query }) => ({ secret: 'another', query }),
      'not for the sign-in that was begun here',
    ],
    [
      'with a code that was stolen from another',
      async ({ secret, query }) => {
        const stolen = new URLSearchParams((await comeBack({ account: 'victim' })).query).get('code');
        return { secret, query: changed(query, 'code', stolen) };
      },
      'used already, or took too long',
    ],
    [
      'with a reused code',
      async (attempt) => (await service.anyone.finishSignIn(attempt.secret, attempt.query), attempt),
      'used already',
    ],
    [
      'from another issuer',
      ({ secret, query }) => ({ secret, query: changed(query, 'iss', 'https://other.example') }),
      'another provider',
    ],
    ['with another issuer’s token', forging({ iss: 'https://other.example' }), 'another provider'],
    ['with another client’s token', forging({ aud: 'other' }), 'meant for another sign-in'],
    ['with another nonce', forging({ nonce: 'other' }), 'meant for another sign-in'],
    ['with an expired token', forging({ exp: 1_700_000_000 }), 'has expired'],
    ['with an unprintable subject', forging({ sub: 'a\0b' }), 'does not say who you are'],
    [
      'with a wrong signature',
      async (attempt) => (provider.forgeNext({}, (await generateKeyPair('RS256')).privateKey), attempt),
      'signature is wrong',
    ],
    ['if it is cancelled', () => comeBack({ cancel: '' }), 'was cancelled'],
  ])('%s', async (_, spoil, words) => {
    const { secret, query } = await spoil(await comeBack({ account: (await linkedPlayer()).account }));
    const head = await service.admin.head();

    await expect(service.anyone.finishSignIn(secret, query)).rejects.toMatchObject({
      code: 'sign-in-failed',
      message: expect.stringContaining(words),
    });
    expect(await service.admin.head()).toEqual(head);
  });

  it('while the provider is down, and then goes on', async () => {
    const { secret, query } = await comeBack({ account: (await linkedPlayer()).account });

    await provider.stop();
    const refusals = [
      await refusal(service.anyone.beginSignIn()),
      await refusal(service.anyone.finishSignIn(secret, query)),
    ];
    await provider.resume();

    expect(refusals).toEqual(['424 provider-unavailable', '424 provider-unavailable']);
    expect((await service.anyone.finishSignIn(secret, query)).player).not.toBeNull();
  });

  it('if the provider says that it has trouble', async () => {
    const { secret, query } = await comeBack({ cancel: '' });

    expect(
      await refusal(service.anyone.finishSignIn(secret, changed(query, 'error', 'temporarily_unavailable'))),
    ).toBe('424 provider-unavailable');
  });

  it('if the client’s secret is wrong', async () => {
    const club = await startService({ ...provider.environment, FOURFOLD_OIDC_CLIENT_SECRET: 'stale' });

    await expect(signIn('ola', club)).rejects.toMatchObject({
      code: 'provider-unavailable',
      message: expect.stringContaining('check its client id and secret'),
    });
  });

  it('with no provider', async () => {
    const { anyone } = await startService();

    expect(await anyone.club()).toEqual({
      registration: 'open',
      reads: 'public',
      renaming: 'open',
      issuer: null,
      publicUrl: null,
    });
    expect(await refusal(anyone.beginSignIn())).toBe('404 not-found');
    expect(await refusal(anyone.register('Ola', undefined, 'ticket'))).toBe('404 not-found');
  });
});

it('a closed club admits only those whom an admin has enrolled, and who have linked', async () => {
  const club = await startService({
    ...provider.environment,
    FOURFOLD_REGISTRATION: 'admin',
    FOURFOLD_READS: 'players',
  });
  const { player, ticket } = await signIn('pupil', club);

  expect([player, await refusal(club.anyone.register('Pupil', undefined, ticket))]).toEqual([
    null,
    '403 forbidden',
  ]);
  expect(await refusal(club.anyone.withToken(ticket).games())).toBe('401 unauthenticated');

  await clientOf(await club.admin.createPlayer('Pupil'), club).link(ticket);

  expect((await clientOf((await signIn('pupil', club)).player, club).games()).items).toEqual([]);
});

it('an export carries links and tokens into another store', async () => {
  const devices = await linkedPlayer(2);
  await devices[2].endToken(3);

  const copy = await importedFrom(service.admin, provider.environment);

  expect(await works(...devices.map((device) => clientOf({ token: device.token }, copy)))).toEqual([
    true,
    false,
    true,
  ]);
  expect((await signIn(devices.account, copy)).player.id).toBe(devices[0].id);
  expect(await verified(copy.admin)).toMatchObject({ ok: true, findings: [] });
});

it('after an erasure the subject is in no table and no later export, and verify passes', async () => {
  const account = 'subject-to-be-erased';
  const player = await service.anyone.register('Leaver', undefined, (await signIn(account)).ticket);
  const laptop = clientOf((await signIn(account)).player);
  const tablesWithSubject = async () => {
    let tables;
    service = await service.restart(async ({ database }) => {
      await database.query('ANALYZE');
      tables = await tablesWith(database, account);
    });
    return tables;
  };
  expect([await tablesWithSubject(), (await exported(service.admin)).join().includes(account)]).toEqual([
    ['credentials'],
    true,
  ]);

  await clientOf({ token: laptop.token }).erase();

  expect([await tablesWithSubject(), (await exported(service.admin)).join().includes(account)]).toEqual([
    [],
    false,
  ]);
  expect(await works(clientOf(player), clientOf({ token: laptop.token }))).toEqual([false, false]);
  expect((await signIn(account)).player).toBeNull();
  expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
});
