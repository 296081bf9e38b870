import { beforeAll, describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { rebuilt } from '../support/admin.js';
import { tablesWith } from '../support/databases.js';
import { appendTo } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { gameCreated } from '../support/given.js';
import {
  ADMIN_TOKEN,
  allPages,
  FIRST_WINS,
  refusal,
  startService,
  withoutEvents,
} from '../support/service.js';

let service;

beforeAll(async () => (service = await startService()));

const newPlayers = async () => [await service.register(), await service.register()];
const standingOf = async ({ id }) =>
  (await service.anyone.ranking()).items.find(({ player }) => player.id === id);

describe('renaming', () => {
  it('shows in old games, replies and the ranking, and frees the old name', async () => {
    const [ola, jan] = await newPlayers();
    const [finished, live] = [await service.play(ola, jan, FIRST_WINS), await service.play(ola, jan)];

    expect(await ola.rename(' Pani  Ola ')).toEqual({ ...(await ola.me()), name: 'Pani Ola' });

    expect((await ola.dropDisc(live.id, 1)).players.red.name).toBe('Pani Ola');
    expect((await jan.game(finished.id)).message).toContain('Pani Ola (red) wins');
    expect((await standingOf(ola)).player.name).toBe('Pani Ola');
    expect(await refusal(service.register(ola.name))).toBe('accepted');
  });

  it('may change only the case of a name, and takes nobody else’s', async () => {
    const [ola, jan] = await newPlayers();

    expect((await ola.rename(ola.name.toUpperCase())).name).toBe(ola.name.toUpperCase());
    expect([await refusal(jan.rename(ola.name)), await refusal(jan.rename('..'))]).toEqual([
      '409 name-taken',
      '400 invalid-request',
    ]);
  });

  it('loses none of many changes made at once', async () => {
    const { id } = await service.register();
    const { position } = await service.admin.head();

    await Promise.all([
      service.admin.suspend(id),
      ...[1, 2, 3, 4, 5].map((n) => service.admin.renamePlayer(id, `Name ${n}`)),
    ]);

    expect((await service.admin.head()).position).toBe(position + 6);
    expect((await service.admin.players({ status: 'suspended' })).items).toContainEqual(
      expect.objectContaining({ id, name: expect.stringMatching(/^Name/) }),
    );
  });
});

describe('a new token', () => {
  it.each([
    ['the player', (player) => player.replaceToken()],
    ['an admin', ({ id }) => service.admin.replaceToken(id)],
  ])('from %s revokes the old one at once', async (_, replace) => {
    const ola = await service.register();
    await ola.me();

    const { token } = await replace(ola);

    expect(await refusal(ola.me())).toBe('401 unauthenticated');
    expect((await ola.withToken(token).me()).id).toBe(ola.id);
  });

  it('goes to one of several who ask at once', async () => {
    const ola = await service.register();

    const answers = await Promise.all(Array.from({ length: 5 }, () => refusal(ola.replaceToken())));

    expect(answers.sort()).toEqual([...Array(4).fill('401 unauthenticated'), 'accepted']);
  });
});

describe.each([
  ['suspension', ({ id }) => service.admin.suspend(id)],
  ['erasure by an admin', ({ id }) => service.admin.erase(id)],
  ['erasure by the player', (player) => player.erase()],
])('%s', (_, remove) => {
  it('ends the player’s unfinished games before it answers, and no others', async () => {
    const [ola, jan] = await newPlayers();
    const games = [
      await ola.createGame(),
      await jan.createGame({ opponent: ola.id }),
      await service.play(jan, ola, [4, 4]),
      await jan.createGame(),
    ];

    await remove(ola);

    expect(await Promise.all(games.map(({ id }) => jan.game(id)))).toMatchObject([
      { status: 'cancelled' },
      { status: 'cancelled' },
      { status: 'finished', result: { winner: 'red', reason: 'resignation' } },
      { status: 'waiting' },
    ]);
    expect(await standingOf(jan)).toMatchObject({ wins: 1 });
  });
});

describe('a suspended player', () => {
  it('stays ranked, and can neither play, rename nor erase until reinstated', async () => {
    const [ola, jan] = await newPlayers();
    const created = await ola.createGame({ idempotencyKey: 'before' });
    await service.play(ola, jan, FIRST_WINS);
    const { id } = await jan.createGame();

    const account = await service.admin.player(ola.id);

    expect(await service.admin.suspend(ola.id)).toEqual({ ...account, status: 'suspended' });

    const attempts = [
      ola.createGame(),
      ola.joinGame(id),
      ola.rename('Other'),
      ola.erase(),
      jan.createGame({ opponent: ola.name }),
    ];
    expect(await Promise.all(attempts.map(refusal))).toEqual(Array(5).fill('403 suspended'));
    expect(await ola.createGame({ idempotencyKey: 'before' })).toEqual(created);
    expect(await standingOf(ola)).toMatchObject({ wins: 1 });

    expect(await service.admin.reinstate(ola.id)).toEqual(account);
    expect((await ola.joinGame(id)).status).toBe('playing');
  });

  it('loses their games even if the node died right after suspending them', async () => {
    const [ola, jan] = await newPlayers();
    const { id } = await service.play(ola, jan);

    service = await service.restart(({ writer }) =>
      writer.append(
        appendTo(`player-${ola.id}`, 1, [{ type: 'PlayerSuspended', data: { playerId: ola.id } }], {
          rows: [
            {
              sql: `UPDATE players SET status = 'suspended' WHERE id = $1 RETURNING id`,
              parameters: [ola.id],
            },
          ],
        }),
      ),
    );

    await eventually(async () =>
      expect((await service.anyone.game(id)).result).toMatchObject({ winner: 'green' }),
    );
  });
});

it.each(['playerId', 'invited'])(
  'a game that names a suspended player as its %s just too late is ended too',
  async (role) => {
    const [[ola, jan], gameId] = [await newPlayers(), randomUUID()];
    await service.admin.suspend(ola.id);
    const created = gameCreated({ gameId, playerId: jan.id, [role]: ola.id });

    service = await service.restart(({ writer }) => writer.append(appendTo(`game-${gameId}`, 0, [created])));

    await eventually(async () => expect((await service.anyone.game(gameId)).status).toBe('cancelled'));
  },
);

describe('an erased player', () => {
  let gone, jan, game;

  beforeAll(async () => {
    [gone, jan] = [await service.register('Zbigniewa'), await service.register()];
    game = await service.play(gone, jan, FIRST_WINS);
    service = await service.restart(({ database }) => database.query('ANALYZE'));
    await service.anyone.withToken(gone.token).erase();
  });

  it('leaves their games behind with no name', async () => {
    const { items } = await service.anyone.games({ player: gone.id });

    expect(items).toEqual([
      {
        ...withoutEvents(game),
        players: { ...game.players, red: { id: gone.id, name: null } },
        message: game.message.replaceAll('Zbigniewa', 'A former player'),
      },
    ]);
    expect(items[0].message).toContain('A former player (red) wins');
  });

  it('leaves no hole in the ranking, also after a rebuild', async () => {
    const ranking = await service.anyone.ranking();

    expect(await standingOf(gone)).toBeUndefined();
    expect(await standingOf(jan)).toMatchObject({
      losses: 1,
      rank: 1 + ranking.items.filter(({ points }) => points > 0).length,
    });
    expect(ranking.total).toBe(ranking.items.length);
    await rebuilt(service.admin, 'rankings');
    expect(await service.anyone.ranking()).toEqual(ranking);
  });

  it('cannot be found, invited or brought back, and erasing them again changes nothing', async () => {
    const { admin, anyone } = service;
    const head = await admin.head();
    const attempts = [
      anyone.player(gone.id),
      anyone.player(gone.name),
      anyone.withToken(jan.token).createGame({ opponent: gone.id }),
      admin.replaceToken(gone.id),
      admin.reinstate(gone.id),
    ];

    expect(await Promise.all(attempts.map(refusal))).toEqual(Array(5).fill('404 player-not-found'));
    expect(await refusal(anyone.withToken(gone.token).me())).toBe('401 unauthenticated');
    await admin.erase(gone.id);
    expect(await admin.head()).toEqual(head);
  });

  it('has their name in no table, nor in the statistics taken before', async () => {
    service = await service.restart(async ({ database }) => {
      expect(await tablesWith(database, gone.name)).toEqual([]);
      expect(await tablesWith(database, gone.id)).toEqual(expect.arrayContaining(['players', 'pg_stats']));
    });
  });
});

describe('an admin', () => {
  it('lists every player once, in the order in which they registered', async () => {
    const { id } = await service.admin.createPlayer('Newest');

    const { items } = await service.admin.players();

    expect(items.at(-1)).toEqual({ id, name: 'Newest', status: 'active', registeredAt: expect.any(String) });
    expect(items).toContainEqual({
      id: expect.any(String),
      name: null,
      status: 'erased',
      registeredAt: expect.any(String),
    });
    expect((await allPages((page) => service.admin.players(page), 7)).flat()).toEqual(items);
  });

  it('reads one player’s status, by id or by name, and an erased one’s by id', async () => {
    const { id } = await service.admin.createPlayer('Wanted');
    const suspended = await service.admin.suspend(id);

    expect(await service.admin.player(id)).toEqual(suspended);
    expect(await service.admin.player('wanted')).toEqual(suspended);

    await service.admin.erase(id);
    expect(await service.admin.player(id)).toEqual({ ...suspended, name: null, status: 'erased' });
    expect(await refusal(service.admin.player('Wanted'))).toBe('404 player-not-found');
  });

  it.each(['Newest', randomUUID()])('changes no player by %s', async (player) => {
    expect(await refusal(service.admin.suspend(player))).toBe('404 player-not-found');
  });
});

it('in a closed club, only an admin registers players, and only those with a token read', async () => {
  service = await service.restart(undefined, { FOURFOLD_REGISTRATION: 'admin', FOURFOLD_READS: 'players' });
  const { admin, anyone } = service;
  const member = anyone.withToken((await admin.createPlayer('Member')).token);
  const { id } = await member.createGame();
  const readAll = (client) =>
    Promise.all(
      [
        client.ranking(),
        client.games(),
        client.game(id),
        client.events(id),
        client.replay(id),
        client.player('Member'),
      ].map(refusal),
    );

  expect(await refusal(anyone.register('Stranger'))).toBe('403 forbidden');
  expect(await readAll(anyone)).toEqual(Array(6).fill('401 unauthenticated'));
  expect(await readAll(member)).toEqual(Array(6).fill('accepted'));
  expect(await readAll(anyone.withToken(ADMIN_TOKEN))).toEqual(Array(6).fill('accepted'));
  expect((await anyone.readiness()).status).toBe('ok');
});
