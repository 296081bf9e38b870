import { beforeAll, describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { exported, rebuilt, verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { environmentFor, refusal, startService, withoutEvents } from '../support/service.js';

const seconds = (initialSeconds, incrementSeconds) => ({ clock: { initialSeconds, incrementSeconds } });

const ended = (client, id) =>
  eventually(async () => {
    const game = await client.game(id);
    expect(game.finishedAt).not.toBeNull();
    return game;
  });

describe('a game on the clock', () => {
  let service, ola, jan;

  beforeAll(async () => {
    service = await startService();
    [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
  });

  it('charges each move the time between the events, and adds the increment', async () => {
    const started = await service.play(ola, jan, [], seconds(60, 5));
    await sleep(30);

    const moved = await ola.dropDisc(started.id, 4);

    const [{ at, data }] = moved.events;
    const remainingMs = { red: 65_000 - (Date.parse(at) - Date.parse(started.events[0].at)), green: 60_000 };
    expect(data).toEqual({ color: 'red', column: 4, row: 1, remainingMs });
    expect(moved.clock).toEqual({ initialSeconds: 60, incrementSeconds: 5, remainingMs, asOf: at });
  });

  it('keeps a limit for each move, also in a rematch, a quick match and a tournament', async () => {
    const clock = { initialSeconds: 60, incrementSeconds: 60, maxSeconds: 60 };
    const game = await service.play(ola, jan, [4, 4], { clock, rated: false });
    await ola.resign(game.id);
    const others = [await jan.rematch(game.id), await ola.quickMatch({ clock })];
    const unlimited = await jan.quickMatch(seconds(60, 60));
    const cup = await service.admin.createTournament({ name: 'Cup', format: 'swiss', clock });
    const change = (maxSeconds) =>
      service.admin.changeTournament(cup.id, { clock: { ...clock, maxSeconds } });

    expect(game.clock).toMatchObject({ ...clock, remainingMs: { red: 60_000, green: 60_000 } });
    expect([...others, cup]).toMatchObject([{ clock }, { clock }, { clock }]);
    expect(unlimited.status).toBe('waiting');
    expect((await change(90)).clock).toEqual({ ...clock, maxSeconds: 90 });
    const { version, clock: without } = await change(undefined);
    expect(without).toEqual(seconds(60, 60).clock);
    expect(await change(undefined)).toMatchObject({ version });
    expect(await verified(service.admin)).toMatchObject({ ok: true });
  });

  it('refuses a most that is less than the time to begin with', async () => {
    const clock = { initialSeconds: 60, maxSeconds: 59 };
    const cup = await service.admin.createTournament({ name: 'Cup', format: 'swiss' });

    for (const ask of [
      () => ola.createGame({ clock }),
      () => service.admin.changeTournament(cup.id, { clock }),
    ])
      await expect(ask()).rejects.toThrow('clock.maxSeconds must be at least initialSeconds.');
  });

  it('shows the time left as of a read, and as of its last event in a replay', async () => {
    const moved = await service.play(ola, jan, [4], seconds(60));
    await sleep(30);

    for (const { clock } of [await ola.game(moved.id), (await ola.games({ limit: 1 })).items[0]]) {
      const waited = Date.parse(clock.asOf) - Date.parse(moved.clock.asOf);
      expect(waited).toBeGreaterThan(0);
      expect(clock.remainingMs).toEqual({ red: moved.clock.remainingMs.red, green: 60_000 - waited });
    }
    expect(await ola.replay(moved.id)).toEqual(withoutEvents(moved));
    expect((await service.request(`GET /v1/games/${moved.id}/replay?move=0&format=text`)).body).toContain(
      'Time left: red 1:00, green 1:00.',
    );
  });

  it('is lost when the flag falls, with nobody asking, and counts in the ranking', async () => {
    const { id } = await service.play(ola, jan, [4, 4], seconds(2));
    const flags = async () => (await service.admin.events({ stream: id, type: 'GameWon' })).items;

    await eventually(async () => expect(await flags()).toMatchObject([{ actor: 'system' }]));

    expect(await ola.game(id)).toMatchObject({
      result: { winner: 'green', reason: 'timeout', line: [] },
      clock: { remainingMs: { red: 0 } },
      message: 'Ola (red) ran out of time. Jan (green) wins.',
    });
    expect(await refusal(ola.dropDisc(id, 4))).toBe('409 game-over');
    expect((await ola.playerStats('Jan')).wins).toBe(1);
  });

  it('is cancelled if that happens before both have moved', async () => {
    const { id } = await service.play(ola, jan, [], seconds(1));

    expect(await ended(ola, id)).toMatchObject({ status: 'cancelled', result: null, turn: null });
  });

  it.each([
    [{ initialSeconds: 0 }, 'clock.initialSeconds'],
    [{ incrementSeconds: 2 }, 'clock.initialSeconds'],
    [{ initialSeconds: 60, incrementSeconds: 0.5 }, 'clock.incrementSeconds'],
    [{ initialSeconds: 60, delay: 1 }, 'clock.delay'],
    [60, 'clock'],
    [[60, 2], 'clock'],
  ])('is not created with the clock %j', async (clock, field) => {
    const { body } = await service.request('POST /v1/games', { as: ola, body: { clock } });

    expect(body).toMatchObject({ code: 'invalid-request', errors: [{ field }] });
  });

  it('is stored with its clock, in whole seconds', async () => {
    const games = [await ola.createGame(), await ola.createGame({ clock: { initialSeconds: ' 90' } })];

    const stored = await Promise.all(games.map(({ id }) => service.admin.events({ stream: id })));

    expect(stored.map(({ items: [{ data }] }) => data.clock)).toEqual([
      undefined,
      { initialSeconds: 90, incrementSeconds: 0 },
    ]);
  });

  it('verifies, also once rebuilt', async () => {
    await rebuilt(service.admin, 'games');

    expect((await verified(service.admin)).findings).toEqual([]);
  });
});

it('a late move is refused though no flag has fallen', async () => {
  const service = await (
    await startService()
  ).restart(({ database }) => database.query('ALTER TABLE game_rows ADD CHECK (deadline IS NULL)'));
  const [ola, jan] = [await service.register(), await service.register()];
  const { id } = await service.play(ola, jan, [], seconds(1));
  await sleep(1050);

  await expect(ola.dropDisc(id, 4)).rejects.toMatchObject({
    code: 'game-over',
    message: 'Time has run out in this game. Create a new one to play again.',
  });
  expect(await ola.replay(id)).toMatchObject({ status: 'playing', version: 2 });
});

it('with no clock, an abandoned game is lost or cancelled, and so is one that nobody joins', async () => {
  const service = await startService({ FOURFOLD_ABANDON_DAYS: String(2 / 86_400) });
  const [ola, jan] = [await service.register(), await service.register()];
  const games = [
    await service.play(ola, jan, [4, 4, 4]),
    await service.play(ola, jan, [4]),
    await ola.createGame(seconds(999)),
  ];
  const onTheClock = await service.play(ola, jan, [], seconds(999));

  expect(await Promise.all(games.map(({ id }) => ended(ola, id)))).toMatchObject([
    { result: { winner: 'red', reason: 'timeout' } },
    { status: 'cancelled', message: expect.stringContaining('ran out of time before their first move') },
    { status: 'cancelled', message: 'Nobody joined in time. The game is cancelled.' },
  ]);
  await ended(ola, (await ola.createGame()).id);
  expect((await ola.game(onTheClock.id)).status).toBe('playing');
  expect((await verified(service.admin)).findings).toEqual([]);
});

it('an import is charged to nobody, and the flag still falls afterwards', async () => {
  const old = await startService();
  const [ola, jan] = [await old.register(), await old.register()];
  const { id } = await old.play(ola, jan, [4, 4], seconds(3));
  const file = (await exported(old.admin)).join('\n');
  await ended(ola, id);

  const location = await createDatabase();
  expect((await command(['import', '-'], environmentFor(location)).pipe(file)).code).toBe(0);
  const { anyone } = await startService({ location });

  expect((await anyone.withToken(ola.token).dropDisc(id, 4)).status).toBe('playing');
  expect((await ended(anyone, id)).result).toMatchObject({ winner: 'red', reason: 'timeout' });
});
