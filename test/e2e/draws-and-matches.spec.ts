import { beforeAll, describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { verified } from '../support/admin.js';
import { FIRST_WINS, refusal, startService, withoutEvents } from '../support/service.js';

let service, ola, jan, eva;

beforeAll(async () => {
  service = await startService();
  [ola, jan, eva] = [
    await service.register('Ola'),
    await service.register('Jan'),
    await service.register('Eva'),
  ];
});

it('a draw is offered, declined, offered again and agreed, for a point each', async () => {
  const { id } = await service.play(ola, jan, [4]);

  expect(await refusal(jan.draw(id, 'accept'))).toBe('409 no-draw-offer');
  const offered = await ola.draw(id, ' Offer ');
  expect([offered.drawOffer, await jan.game(id)]).toEqual(['red', withoutEvents(offered)]);
  expect((await jan.draw(id, 'decline')).drawOffer).toBeNull();
  expect(await refusal(ola.draw(id, 'offer'))).toBe('409 draw-already-offered');
  await jan.dropDisc(id, 4);
  await ola.draw(id, 'offer');

  expect((await jan.draw(id, 'accept')).result).toEqual({ winner: null, reason: 'agreement', line: [] });
  expect((await ola.ranking()).items).toMatchObject([{ points: 1 }, { points: 1 }]);
  expect(await ola.replay(id, { move: 2 })).toMatchObject({ status: 'playing', moves: [4, 4] });
  const discs = (await service.admin.audit(id)).items.filter(({ type }) => type === 'DiscDropped');
  expect(discs[1].thinkingMs).toBe(Date.parse(discs[1].at) - Date.parse(discs[0].at));
});

describe('a rematch', () => {
  const terms = {
    columns: 5,
    rows: 4,
    connect: 4,
    rated: false,
    clock: { initialSeconds: 600, incrementSeconds: 1 },
  };
  const finished = () => service.play(ola, jan, FIRST_WINS, terms);

  it.each([
    ['the winner', () => [ola, jan]],
    ['the loser', () => [jan, ola]],
  ])('asked for by %s first starts once both have, with the other player to move', async (_, askers) => {
    const [first, second] = askers();
    const { id, players } = await finished();

    const waiting = await first.rematch(id);
    expect(waiting).toMatchObject({ status: 'waiting', rematchOf: id, invited: { id: second.id } });
    expect(await first.rematch(id)).toEqual({ ...waiting, events: [] });
    expect((await second.game(id)).rematchId).toBe(waiting.id);
    expect(await refusal(eva.joinGame(waiting.id))).toBe('403 not-invited');

    expect(await second.rematch(id)).toMatchObject({
      ...terms,
      id: waiting.id,
      status: 'playing',
      players,
      turn: 'green',
    });
    expect((await first.games({ player: first.id, limit: 1 })).items[0].id).toBe(waiting.id);
    await ola.resign(waiting.id);
    expect((await jan.rematch(waiting.id)).first).toBe('red');
  });

  it('asked for by both at once is one game', async () => {
    const { id } = await finished();

    const replies = await Promise.all([ola, jan, ola, jan].map((player) => player.rematch(id)));

    expect(new Set(replies.map((game) => game.id)).size).toBe(1);
    expect((await ola.game(replies[0].id)).status).toBe('playing');
  });

  it('can be declined and asked for again, and a retry still gets its own result', async () => {
    const { id } = await finished();
    const first = await ola.rematch(id, { idempotencyKey: id });

    expect((await jan.cancelGame(first.id)).message).toBe('Jan declined the invitation.');
    const second = await jan.rematch(id, { idempotencyKey: id });
    const started = await ola.rematch(id, { idempotencyKey: `${id} again` });

    expect([second.id === first.id, started.id === second.id]).toEqual([false, true]);
    expect(await ola.rematch(id, { idempotencyKey: id })).toEqual(first);
    expect(await ola.rematch(id, { idempotencyKey: `${id} again` })).toEqual(started);
  });

  it('that was asked for twice is not offered anew by a retry of the second', async () => {
    const { id } = await finished();
    await ola.rematch(id);
    const second = await ola.rematch(id, { idempotencyKey: `${id} twice` });
    await jan.cancelGame(second.id);

    expect(await ola.rematch(id, { idempotencyKey: `${id} twice` })).toEqual(second);
    expect((await ola.game(id)).rematchId).toBe(second.id);
  });

  it('is refused to a stranger, for a game with no result, and with a player who has gone', async () => {
    const [kim, max] = [await service.register(), await service.register()];
    const games = [await service.play(ola, kim), await service.play(ola, max)];
    expect(await refusal(ola.rematch(games[0].id))).toBe('409 game-not-finished');
    await service.admin.suspend(kim.id);
    await max.erase();

    const refusals = [
      eva.rematch(games[0].id),
      ola.rematch(games[0].id),
      kim.rematch(games[0].id),
      ola.rematch(games[1].id),
      ola.rematch(ola.id),
    ];
    expect(await Promise.all(refusals.map(refusal))).toEqual([
      '403 not-a-participant',
      '403 suspended',
      '403 suspended',
      '404 player-not-found',
      '404 game-not-found',
    ]);
  });
});

it('a rematch against an erased player says so', async () => {
  const [stays, leaves] = [await service.register(), await service.register()];
  const { id } = await service.play(stays, leaves, [4, 4]);
  await leaves.erase();

  await expect(stays.rematch(id)).rejects.toThrow('That player has been erased. Invite another.');
});

it('an aborted game is cancelled, and counts for nobody', async () => {
  const players = [await service.register(), await service.register()];
  const [early, late] = [await service.play(...players, [4]), await service.play(...players, [4, 4])];

  const aborted = await players[1].abortGame(early.id);

  expect(aborted).toMatchObject({
    status: 'cancelled',
    result: null,
    events: [{ data: { reason: 'aborted' } }],
  });
  expect((await ola.game(early.id)).message).toBe(`${players[1].name} (green) aborted the game.`);
  expect((await ola.playerStats(players[0].id)).played).toBe(0);
  expect(await refusal(players[0].abortGame(late.id))).toBe('409 game-started');
});

describe('a quick match', () => {
  it('waits, however often it is asked for, until another asks on the same terms', async () => {
    const waiting = await ola.quickMatch();
    expect(waiting).toMatchObject({ status: 'waiting', columns: 7, rated: true, clock: null });
    expect(await ola.quickMatch({ connect: 4 })).toEqual({ ...waiting, events: [] });

    for (const other of [{ rated: false }, { rows: 7 }, { clock: { initialSeconds: 60 } }])
      expect((await jan.quickMatch(other)).status).toBe('waiting');

    expect(await jan.quickMatch()).toMatchObject({ id: waiting.id, status: 'playing', turn: 'red' });
  });

  it('passes over a game that was withdrawn, or joined from the list', async () => {
    await ola.cancelGame((await ola.quickMatch({ columns: 8 })).id);
    await eva.joinGame((await jan.quickMatch({ columns: 8 })).id);

    expect((await ola.quickMatch({ columns: 8 })).status).toBe('waiting');
  });

  it('gives a retry its first result, whoever waits by then', async () => {
    const ask = (player, columns = 9) => player.quickMatch({ columns, idempotencyKey: 'quick' });
    const replies = [await ask(ola), await ask(jan)];

    expect([await ask(ola), await ask(jan)]).toEqual(replies);
    const third = await ask(eva);
    expect([await ask(ola), await ask(jan)]).toEqual(replies);
    expect((await eva.game(third.id)).status).toBe('waiting');
    expect(await refusal(ask(ola, 10))).toBe('422 idempotency-key-reused');
  });

  it('that was asked for twice opens no other game for a retry of the second', async () => {
    const again = () => ola.quickMatch({ columns: 11, idempotencyKey: 'twice' });
    await ola.quickMatch({ columns: 11 });
    const replies = await Promise.all([again(), again()]);
    await jan.quickMatch({ columns: 11 });

    expect([await again(), await again()]).toEqual(replies);
    expect((await eva.quickMatch({ columns: 11 })).status).toBe('waiting');
  });

  it('passes over a game that has expired, though nothing has cancelled it yet', async () => {
    const halted = await (
      await startService({ FOURFOLD_ABANDON_DAYS: String(0.5 / 86_400) })
    ).restart(({ database }) => database.query('ALTER TABLE game_rows ADD CHECK (false)'));
    const expired = await (await halted.register()).quickMatch();
    await sleep(550);

    expect((await (await halted.register()).quickMatch()).status).toBe('waiting');
    expect((await halted.anyone.replay(expired.id)).status).toBe('cancelled');
  });

  it('is refused on a board that cannot be played', async () => {
    expect(await refusal(ola.quickMatch({ columns: 1e21 }))).toBe('422 invalid-board');
  });
});

it('all of it verifies', async () => {
  expect((await verified(service.admin)).findings).toEqual([]);
});
