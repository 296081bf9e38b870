import { beforeAll, describe, expect, it } from '@jest/globals';
import { verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { dataDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, environmentFor, FIRST_WINS, refusal, startService } from '../support/service.js';

const ADMIN = { token: ADMIN_TOKEN };
const SOUND = { ok: true };

let service, admin, anyone, register, play;

beforeAll(async () => {
  service = await startService();
  ({ admin, anyone, register, play } = service);
});

const several = (count) => Promise.all(Array.from({ length: count }, () => register()));
const detail = (promise) => promise.then(String, ({ status, problem }) => `${status} ${problem.detail}`);
const gameIds = async (filter) => (await anyone.games(filter)).items.map(({ id }) => id);
const statuses = (players, by = admin) =>
  Promise.all(players.map(async ({ id }) => (await by.player(id)).status));

describe('two accounts of one person', () => {
  const TOLD = 'The account "Ola N" has been merged into "Ola".';
  let old, ola, jan, games, card, before, sheet;

  beforeAll(async () => {
    [old, ola, jan] = [await register('Ola N'), await register('Ola'), await register('Jan')];
    games = [
      await play(old, jan, FIRST_WINS),
      await play(ola, jan, FIRST_WINS),
      await play(old, ola, FIRST_WINS),
    ];
    sheet = [{ reference: 'june', first: 'Ola N', second: 'Jan', moves: FIRST_WINS }];
    games.push((await admin.recordGames(sheet)).items[0]);
    [card] = (
      await service.request('POST /v1/admin/players/cards', { as: ADMIN, body: { players: [old.id] } })
    ).body.items;
    before = [await anyone.playerStats(old.id), await anyone.playerStats(ola.id)];
    await admin.merge(old.id, ola.id, { note: 'Enrolled twice', idempotencyKey: 'first' });
  });

  it('count as one, without the game between them', async () => {
    expect(await anyone.playerStats('Ola N')).toMatchObject({ player: { id: ola.id }, played: 3, wins: 3 });
    expect(await anyone.player(old.id)).toMatchObject({ id: ola.id, name: 'Ola' });
    expect((await service.request(`GET /v1/players/Jan/versus/${old.id}`)).body).toMatchObject({
      opponent: { id: ola.id },
      losses: 3,
    });
    expect(await gameIds({ player: 'Ola' })).toEqual(games.map(({ id }) => id).reverse());
    expect(await gameIds({ player: 'Jan', opponent: 'Ola' })).toHaveLength(3);
  });

  it('are both in the download', async () => {
    const { body } = await service.request('GET /v1/me/export', { as: ola });

    expect(body.games).toHaveLength(4);
    expect(body.mergedAccounts).toMatchObject([{ account: { name: 'Ola N', mergedInto: ola.id } }]);
    const { body: forAdmin } = await service.request('GET /v1/admin/players/Ola/export', { as: ADMIN });
    expect(forAdmin.notes).toMatchObject([{ type: 'PlayerMerged', note: 'Enrolled twice' }]);
  });

  it('show the closed one only to admins', async () => {
    const names = ({ items }) => items.map(({ name }) => name);

    expect(names((await service.request('GET /v1/players?q=ola')).body)).toEqual(['Ola']);
    expect(names(await admin.players({ q: 'ola', status: 'active' }))).toEqual(['Ola']);
    expect((await admin.players({ q: 'ola' })).items.map(({ mergedInto }) => mergedInto)).toEqual([
      ola.id,
      undefined,
    ]);
  });

  it('tell whoever uses the closed one where it went', async () => {
    const cup = await admin.createTournament({ name: 'Cup', format: 'swiss' });
    const post = async (path, body, as) => {
      const reply = await service.request(`POST /v1${path}`, { body, as });
      expect(reply.body.mergedInto).toBe(ola.id);
      return `${reply.status} ${reply.body.detail}`;
    };

    for (const own of [
      await detail(old.createGame()),
      await post('/sign-in/code', { code: card.code }),
      await post('/sign-in/link', { secret: card.linkSecret }),
    ])
      expect(own).toContain(`401 ${TOLD}`);
    for (const others of [
      await detail(jan.createGame({ opponent: 'Ola N' })),
      await detail(jan.rematch(games[0].id)),
      await detail(admin.suspend(old.id)),
      await detail(admin.merge(jan.id, old.id)),
      await detail(admin.merge(old.id, jan.id)),
      await post(`/admin/tournaments/${cup.id}/entries`, { players: ['Jan', 'Ola N'] }, ADMIN),
      await post(`/admin/players/${old.id}/token`, {}, ADMIN),
      await post('/admin/players/cards', { players: [old.id] }, ADMIN),
    ])
      expect(others).toContain(`409 ${TOLD}`);
  });

  it('take an old sheet again, and a new game under the closed name', async () => {
    const { items } = await admin.recordGames([...sheet, { ...sheet[0], reference: 'july' }]);

    expect(items.map(({ status }) => status)).toEqual(['known', 'new']);
    expect(await anyone.playerStats('Ola')).toMatchObject({ played: 4 });
    await admin.voidGame(items[1].id, 'mistake');
  });

  it('get no game recorded while the survivor is suspended', async () => {
    await admin.suspend(ola.id);
    expect(await refusal(admin.recordGame({ first: 'Ola N', second: 'Jan', moves: FIRST_WINS }))).toBe(
      '403 suspended',
    );
    await admin.reinstate(ola.id);
  });

  it('get everything back when the merge is undone, which a late retry does not redo', async () => {
    expect(await admin.unmerge(old.id)).not.toHaveProperty('mergedInto');
    expect(await admin.merge(old.id, ola.id, { idempotencyKey: 'first' })).toMatchObject({
      mergedInto: ola.id,
    });

    expect([await anyone.playerStats(old.id), await anyone.playerStats(ola.id)]).toEqual(before);
    expect(await old.me()).toMatchObject({ id: old.id });
    expect(
      (await service.request('POST /v1/sign-in/link', { body: { secret: card.linkSecret } })).body.id,
    ).toBe(old.id);
  });
});

it('refuses a merge into itself, into nobody, into the erased, and out of a suspension', async () => {
  const [a, b, erased] = await several(3);
  await erased.erase();

  expect(await refusal(admin.merge(a.id, a.name))).toBe('409 cannot-merge');
  expect(await refusal(admin.merge(a.id, 'Nobody'))).toBe('404 player-not-found');
  expect(await refusal(admin.merge(a.id, erased.id))).toBe('404 player-not-found');
  expect(await refusal(admin.merge(erased.id, a.id))).toBe('404 player-not-found');
  expect(await refusal(admin.merge(a.id))).toBe('400 invalid-request');
  await admin.suspend(a.id);
  expect(await refusal(admin.merge(a.id, b.id))).toBe('403 suspended');
  expect(await refusal(admin.merge(b.id, a.id))).toBe('accepted');
});

it('waits for a game and for a running tournament, and withdraws from one that is yet to start', async () => {
  const [a, b, ...others] = await several(4);
  const game = await play(a, others[0], [4]);
  expect(await detail(admin.merge(a.id, b.id))).toContain(
    `409 This account has an unfinished game or an invitation (${game.id})`,
  );
  await a.resign(game.id);

  const post = (path, body) => service.request(`POST /v1/admin/tournaments/${path}`, { as: ADMIN, body });
  const cups = [];
  for (const name of ['Running', 'Open']) {
    cups.push(await admin.createTournament({ name, format: 'swiss', venue: 'board' }));
    await post(`${cups.at(-1).id}/entries`, { players: [a, ...others].map(({ id }) => id) });
  }
  await post(`${cups[0].id}/start`, {});
  expect(await detail(admin.merge(a.id, b.id))).toContain('409 This account is in a running tournament');

  await a.withdraw(cups[0].id);
  await admin.merge(a.id, b.id);
  await eventually(async () => {
    const { body } = await service.request(`GET /v1/tournaments/${cups[1].id}/standings`);
    expect(body.items.filter(({ withdrawn }) => !withdrawn)).toHaveLength(2);
  });
});

it('leaves no game to an account that began one as it was merged', async () => {
  const [into, ...players] = await several(7);
  await Promise.allSettled(
    players.flatMap((player) => [admin.merge(player.id, into.id), player.createGame()]),
  );

  await eventually(async () => expect(await gameIds({ player: into.id, status: 'waiting' })).toEqual([]));
});

it.each([2, 3])('never closes a ring of %i merges that come at once', async (size) => {
  const ring = await several(size);
  await Promise.allSettled(ring.map(({ id }, index) => admin.merge(id, ring[(index + 1) % size].id)));

  const accounts = await Promise.all(ring.map(({ id }) => admin.player(id)));
  expect(accounts.some(({ mergedInto }) => mergedInto)).toBe(true);
  expect(accounts.some(({ mergedInto }) => !mergedInto)).toBe(true);
});

it.each([
  ['an admin erases the first', ([first]) => admin.erase(first.id)],
  ['the survivor erases themselves', (chain) => chain[2].erase()],
])('erases a whole chain in one append, with its notes, when %s', async (_, erase) => {
  const [a, b, c, parted] = await several(4);
  for (const [from, into] of [
    [a, b],
    [parted, b],
    [b, c],
  ])
    await admin.merge(from.id, into.id, { note: 'A twin' });
  await admin.unmerge(parted.id);
  const { position } = await admin.head();

  await erase([a, b, c]);

  expect(await statuses([a, b, c, parted])).toEqual(['erased', 'erased', 'erased', 'active']);
  const { items } = await admin.events({ after: position, type: 'PlayerErased' });
  expect(items.map(({ requestId }) => requestId)).toEqual(Array(3).fill(items[0].requestId));
  expect((await admin.auditPlayer(b.id)).items.filter(({ note }) => note)).toEqual([]);
});

it('lets neither the closed account nor an organiser’s token erase the two', async () => {
  const [own, enrolled] = [
    await register(),
    (await service.request('POST /v1/admin/players', { as: ADMIN, body: { name: 'Enrolled' } })).body,
  ];
  await admin.merge(own.id, enrolled.id);

  expect(await refusal(own.erase())).toBe('401 unauthenticated');
  expect(await refusal(anyone.withToken(enrolled.token).erase())).toBe('403 forbidden');
});

it('leaves a log that verifies', async () => {
  expect(await verified(admin)).toMatchObject(SOUND);
});

it('restores merges, and repeats each later erasure on just those whom it erased', async () => {
  const [location, settings] = [{ directory: dataDirectory() }, { FOURFOLD_BACKUPS_KEPT: '7' }];
  let club = await startService({ location, ...settings });
  const players = await Promise.all(Array.from({ length: 8 }, () => club.register()));
  const [kept, keptInto, both, bothInto, parted, partedFrom, late, lateInto] = players;
  for (const [from, into] of [
    [kept, keptInto],
    [both, bothInto],
    [parted, partedFrom],
  ])
    await club.admin.merge(from.id, into.id);
  const { file } = await club.admin.makeBackup();
  await club.admin.unmerge(parted.id);
  await club.admin.merge(late.id, lateInto.id);
  for (const { id } of [bothInto, partedFrom, late]) await club.admin.erase(id);
  await club.stop();

  expect(await command(['restore', file], { ...environmentFor(location), ...settings }).ended).toMatchObject({
    code: 0,
  });

  club = await startService({ location });
  expect(await statuses(players, club.admin)).toEqual([
    'active',
    'active',
    'erased',
    'erased',
    'active',
    'erased',
    'erased',
    'erased',
  ]);
  expect(await club.admin.player(kept.id)).toMatchObject({ mergedInto: keptInto.id });
  expect(await verified(club.admin)).toMatchObject(SOUND);
}, 60_000);

it('a new game between two accounts of one person is refused, since it would count for nothing', async () => {
  const [old, kept] = await several(2);
  await admin.merge(old.id, kept.id);

  expect(await detail(admin.recordGame({ first: kept.id, second: old.id, winner: 'first' }))).toMatch(
    /^4.. .*merged/,
  );
});
