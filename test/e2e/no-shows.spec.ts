import { beforeAll, describe, expect, it } from '@jest/globals';
import { verified } from '../support/admin.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';
import { listen } from '../support/streams.js';

const SHOW_UP_SECONDS = 3;

let service;
/** Another node, where the database can have two. */
let other;

beforeAll(async () => {
  service = await startService();
  other = service.location.url ? await startService({ location: service.location }) : service;
});

const elsewhere = ({ token }) => other.anyone.withToken(token);

/** The one game of a new tournament. `before` gets its players while it has yet to begin. */
async function paired(settings, { club = service, before = async () => undefined } = {}) {
  const [first, second] = [await club.register(), await club.register()];
  const terms = { name: 'Cup', format: 'swiss', rounds: 1, showUpSeconds: SHOW_UP_SECONDS, ...settings };
  const cup = await club.admin.createTournament(terms);
  await club.admin.enter(cup.id, [first.id, second.id]);
  await before(second);
  await club.admin.startTournament(cup.id);

  const { items } = await club.anyone.games({ tournament: cup.id });
  expect(items).toMatchObject([{ players: { red: { id: first.id } } }]);
  return { id: items[0].id, first, second };
}

const ending = (id, club = service) =>
  eventually(async () => {
    const { items } = await club.anyone.events(id);
    expect(items).toHaveLength(3);
    return items[2];
  });

const SECOND_WINS = {
  type: 'GameWon',
  data: { winner: 'green', reason: 'timeout', rated: false, seen: true },
};

/** A move in no column changes nothing, and is refused for another reason until the deadline. */
const missesDeadline = (first, id) =>
  eventually(async () => expect(await refusal(first.dropDisc(id, 99))).toBe('409 game-over'));

describe('when the first player stays away', () => {
  it.concurrent('the second wins by any request since the game began, on any node', async () => {
    const { id, second } = await paired({}, { before: (player) => elsewhere(player).me() });

    await elsewhere(second).game(id);

    expect(await ending(id)).toMatchObject(SECOND_WINS);
  });

  it.concurrent('the second wins by a stream that they have held since before it began', async () => {
    const before = (player) => listen(elsewhere(player), (client) => client.watchLobby());
    const { id } = await paired({}, { before });

    expect(await ending(id)).toMatchObject(SECOND_WINS);
  });

  it.concurrent('the second wins by coming late, and the first cannot move meanwhile', async () => {
    const { id, first, second } = await paired();
    await missesDeadline(first, id);
    expect(await service.anyone.game(id)).toMatchObject({ status: 'playing' });

    await elsewhere(second).club();

    expect(await ending(id)).toMatchObject(SECOND_WINS);
  });

  it.concurrent('both forfeit if the second was last seen before the game began', async () => {
    const { id } = await paired({}, { before: (player) => player.me() });

    expect(await ending(id)).toMatchObject({ type: 'GameCancelled', data: { reason: 'timeout' } });
  });

  it.concurrent('both forfeit if the second is then suspended', async () => {
    const { id, first, second } = await paired();
    await missesDeadline(first, id);

    await service.admin.suspend(second.id);

    expect(await ending(id)).toMatchObject({
      type: 'GameCancelled',
      data: { reason: 'timeout', color: 'green' },
    });
  });

  // Not concurrent: run from source, a start imports files, which Jest forbids once another test has ended.
  it('a restart does not forget that the second was seen', async () => {
    const club = await startService();
    const { id, second } = await paired({}, { club });
    await second.me();

    expect(await ending(id, await club.restart())).toMatchObject(SECOND_WINS);
  });
});

it('a clock starts with its player’s first disc', async () => {
  const { id, first, second } = await paired({ showUpSeconds: 300, clock: { initialSeconds: 60 } });
  const full = { red: 60_000, green: 60_000 };
  const clock = async () => (await service.anyone.game(id)).clock;

  expect(await clock()).toMatchObject({ remainingMs: full, waitsForFirstDisc: true });
  await first.dropDisc(id, 4);
  expect(await clock()).toMatchObject({ remainingMs: full, waitsForFirstDisc: true });
  expect((await second.dropDisc(id, 4)).clock.remainingMs).toEqual(full);

  await eventually(async () => expect((await clock()).remainingMs.red).toBeLessThan(60_000));
  expect(await clock()).not.toHaveProperty('waitsForFirstDisc');
});

describe('presence', () => {
  it('tells who has been seen, on any node', async () => {
    const { id, first, second } = await paired({ showUpSeconds: 300 });

    expect(await service.anyone.withToken(ADMIN_TOKEN).presence(id)).toEqual({ red: false, green: false });
    expect(await first.presence(id)).toEqual({ red: true, green: false });
    await listen(elsewhere(second), (client) => client.watchGame(id));

    for (const { anyone } of [service, other])
      await eventually(async () =>
        expect(await anyone.withToken(ADMIN_TOKEN).presence(id)).toEqual({ red: true, green: true }),
      );
  });

  it('always has the computer', async () => {
    const ola = await service.register();
    const { id } = await ola.createGame({ computer: 'easy' });

    expect(await ola.presence(id)).toEqual({ red: true, green: true });
  });

  it('is only for a live game, and only for its players and keys', async () => {
    const [ola, jan, ewa] = [await service.register(), await service.register(), await service.register()];
    const { id } = await ola.createGame();
    expect(await refusal(ola.presence(id))).toBe('409 game-not-started');

    await jan.joinGame(id);
    expect(await refusal(ewa.presence(id))).toBe('403 not-a-participant');
    expect(await refusal(service.anyone.presence(id))).toBe('401 unauthenticated');
    expect(await refusal(ola.presence(ola.id))).toBe('404 game-not-found');

    await jan.resign(id);
    expect(await refusal(service.anyone.withToken(ADMIN_TOKEN).presence(id))).toBe('409 game-over');
  });

  it('is erased with its player', async () => {
    const club = await startService();
    const [ola, jan] = [await club.register(), await club.register()];
    await Promise.all([ola.me(), jan.me()]);
    const again = await club.restart();
    await again.anyone.withToken(ola.token).erase();

    await again.restart(async ({ database }) =>
      expect(await database.query('SELECT player_id AS id FROM presence')).toEqual([{ id: jan.id }]),
    );
  });
});

it('verify accepts all of that', async () => {
  expect((await verified(service.admin)).findings).toEqual([]);
});
