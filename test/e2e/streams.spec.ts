import { beforeAll, describe, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { freePort } from '../support/ports.js';
import { FIRST_WINS, refusal, startService, withoutEvents } from '../support/service.js';
import { listen, openRaw } from '../support/streams.js';

const DISCS = Array(7).fill('DiscDropped');

let service, ola, jan;

beforeAll(async () => {
  service = await startService({ FOURFOLD_CORS_ORIGINS: '*' });
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
});

describe('a game’s stream', () => {
  const urlOf = ({ id }, query = '') => `${service.url}/v1/games/${id}/stream${query}`;

  it('opens with the game, and then has each event with the game as of that event', async () => {
    const opening = await service.play(ola, jan, FIRST_WINS.slice(0, 5));
    const { id } = opening;
    const spectator = await listen(service.anyone, (client) => client.watchGame(id));

    await service.play(jan, ola, [1]);
    await jan.dropDisc(id, 2);
    await ola.dropDisc(id, 1);
    await jan.rematch(id);

    await spectator.hasHeard(null, 'DiscDropped', 'DiscDropped', 'GameWon', 'RematchOffered');
    const events = (await ola.events(id)).items.slice(7);
    expect(spectator.updates).toEqual([
      { cursor: '7', event: null, game: withoutEvents(opening) },
      ...(await Promise.all(
        events.map(async (event) => ({
          cursor: String(event.version),
          event,
          game: await ola.replay(id, { version: event.version }),
        })),
      )),
    ]);
  });

  it('is unnamed server-sent events, which no proxy should hold back', async () => {
    const game = await ola.createGame();

    const raw = await openRaw(urlOf(game), { origin: 'https://club.example' });

    await raw.hasIds(1);
    expect(raw.text).toBe(`id: 1\ndata: ${JSON.stringify({ event: null, game: withoutEvents(game) })}\n\n`);
    expect(Object.fromEntries(raw.response.headers)).toMatchObject({
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-cache, no-transform',
      'x-accel-buffering': 'no',
      'x-request-id': expect.any(String),
      'access-control-allow-origin': '*',
    });
    expect((await fetch(urlOf(game), { method: 'HEAD' })).status).toBe(200);
  });

  it.each([
    ['?after=0', {}, [1, 2, 3, 4, 5]],
    ['?after=4', {}, [5]],
    ['', { 'last-event-id': '2' }, [3, 4, 5]],
    ['?after=1', { 'last-event-id': '3' }, [4, 5]],
  ])('resumes with %j and %j', async (query, headers, ids) => {
    const game = await service.play(ola, jan, [1, 2]);

    const raw = await openRaw(urlOf(game, query), headers);
    await ola.dropDisc(game.id, 3);

    await raw.hasIds(...ids);
  });

  it.each([
    ['?after=2', {}, 400],
    ['?after=-1', {}, 400],
    ['', { 'last-event-id': 'x' }, 400],
    ['?from=1', {}, 400],
  ])('is refused with %j and %j', async (query, headers, status) => {
    const { id } = await ola.createGame();

    expect((await service.request(`GET /v1/games/${id}/stream${query}`, { headers })).status).toBe(status);
  });

  it('is refused for no game', async () => {
    expect(await refusal(ola.watchGame(ola.id).next())).toBe('404 game-not-found');
  });
});

describe('a player’s stream', () => {
  it('opens with their unfinished games and invitations, and follows those and later ones to their end', async () => {
    const eva = await service.register();
    const over = await service.play(eva, jan, FIRST_WINS);
    const unfinished = [
      await service.play(ola, eva),
      await eva.createGame(),
      await jan.createGame({ opponent: eva.id }),
    ];
    const live = await listen(eva, (client) => client.watchMyGames());
    await live.hasHeard(null, null, null);
    expect(live.updates.map(({ game }) => game)).toEqual(unfinished.map(withoutEvents));
    expect(live.updates.map(({ cursor }) => cursor)).toEqual([undefined, undefined, expect.any(String)]);

    await service.play(ola, jan, [1]);
    await service.admin.voidGame(over.id, 'other');
    await ola.resign(unfinished[0].id);
    await service.play(jan, eva, FIRST_WINS);
    await jan.rematch(over.id);

    const types = ['GameWon', 'PlayerJoined', ...DISCS, 'GameWon', 'GameCreated'];
    await live.hasHeard(null, null, null, ...types);
    const resumed = await listen(eva, (client) => client.watchMyGames({ after: live.updates[2].cursor }));
    await resumed.hasHeard(...types);
    expect(resumed.updates).toEqual(live.updates.slice(3));
  });

  it('gives a player with no game a place to resume from', async () => {
    const { token } = await service.register();
    const { position } = await service.admin.head();

    const raw = await openRaw(`${service.url}/v1/me/stream`, { authorization: `Bearer ${token}` });

    await eventually(() => expect(raw.text).toBe(`id: ${position}\n\n`));
  });

  it.each([
    ['is suspended', (player) => service.admin.suspend(player.id), 'suspended'],
    ['is erased', (player) => player.erase(), 'unauthenticated'],
    ['replaces their token', (player) => player.replaceToken(), 'unauthenticated'],
  ])('ends for good when the player %s', async (_, change, code) => {
    const player = await service.register();
    const { ended } = await listen(player, (client) => client.watchMyGames());

    await change(player);

    expect(await ended).toMatchObject({ code });
  });

  it('goes on under a new name', async () => {
    const player = await service.register();
    const raw = await openRaw(`${service.url}/v1/me/stream`, { authorization: `Bearer ${player.token}` });

    await player.rename('Renamed\u2028');
    await player.createGame();

    await eventually(() => expect(raw.text).toContain('Renamed (red) is waiting'));
  });
});

it('the lobby’s stream opens with nothing, and has games as they are created, started, ended and voided', async () => {
  const after = (await service.admin.head()).position;
  const live = await listen(service.anyone, (client) => client.watchLobby());

  const { id } = await service.play(ola, jan, FIRST_WINS);
  await ola.cancelGame((await ola.quickMatch()).id);
  await service.admin.voidGame(id, 'mistake');
  await service.admin.unvoidGame(id);

  const types = [
    'GameCreated',
    'PlayerJoined',
    'GameWon',
    'GameCreated',
    'GameCancelled',
    'GameVoided',
    'GameUnvoided',
  ];
  await live.hasHeard(...types);
  expect(live.updates[2].game).toMatchObject({ status: 'finished', moves: FIRST_WINS });
  const resumed = await listen(service.anyone, (client) => client.watchLobby({ after }));
  await resumed.hasHeard(...types);
  expect(resumed.updates).toEqual(live.updates);
});

it('a stop ends streams cleanly, and the client resumes after the restart', async () => {
  const before = await startService({ PORT: String(await freePort()) });
  const [ada, bo] = [await before.register(), await before.register()];
  const { id } = await before.play(ada, bo);
  const raw = await openRaw(`${before.url}/v1/stream`);
  const client = await listen(ada, (patient) => patient.watchMyGames(), { retries: undefined });
  await client.hasHeard(null);

  await before.restart();
  await ada.withOptions({ retries: 2 }).dropDisc(id, 4);

  expect(await raw.ended).toBe('cleanly');
  await client.hasHeard(null, 'DiscDropped');
});

it('in a closed club, a stream needs a token and ends with it', async () => {
  const club = await startService({ FOURFOLD_READS: 'players' });
  const member = await club.register();
  expect(await refusal(club.anyone.watchLobby().next())).toBe('401 unauthenticated');
  const { ended } = await listen(member, (client) => client.watchLobby());

  await club.admin.suspend(member.id);

  expect(await ended).toMatchObject({ code: 'suspended' });
});
