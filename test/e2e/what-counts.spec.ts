import { beforeAll, describe, expect, it } from '@jest/globals';
import { verified } from '../support/admin.js';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService, withoutEvents } from '../support/service.js';
import { listen } from '../support/streams.js';

const UNRATED = 'The game is unrated, since it ended before both players had dropped a disc.';

/** After columns 3 and 1, red's disc is in every line. */
const BLOCKED = { columns: 5, rows: 1, connect: 3, clock: { initialSeconds: 2 } };

async function startClub(environment) {
  const service = await startService(environment);
  return [service, await service.register('Ola'), await service.register('Jan')];
}

async function storedEnding({ admin }, { id }) {
  const { items } = await admin.events({ stream: id });
  const { type, data } = items.find(({ type }) => ['GameWon', 'GameDrawn'].includes(type));
  return [type, data.rated];
}

const finished = (player, { id }) =>
  eventually(async () => {
    const game = await player.game(id);
    expect(game.status).toBe('finished');
    return game;
  });

describe('a game that ends before both have dropped a disc', () => {
  let service, ola, jan;

  beforeAll(async () => ([service, ola, jan] = await startClub()));

  it('is unrated if it is resigned, and says so', async () => {
    const { id } = await service.play(ola, jan, [4]);
    const ended = { rated: false, message: `Jan (green) resigned. Ola (red) wins. ${UNRATED}` };

    const resigned = withoutEvents(await jan.resign(id));

    expect(resigned).toMatchObject(ended);
    expect(await ola.game(id)).toEqual(resigned);
    expect(await ola.replay(id, { version: 3 })).toMatchObject({ rated: true });
    expect(await storedEnding(service, { id })).toEqual(['GameWon', false]);
  });

  it('is unrated if it is agreed drawn', async () => {
    const { id } = await service.play(ola, jan);
    await ola.draw(id, 'offer');

    expect(await jan.draw(id, 'accept')).toMatchObject({ rated: false });
    expect(await storedEnding(service, { id })).toEqual(['GameDrawn', false]);
  });

  it('is unrated if it is forfeited', async () => {
    const eva = await service.register('Eva');
    const game = await service.play(ola, eva, [4]);

    await service.admin.suspend(eva.id);

    expect(await ola.game(game.id)).toMatchObject({ rated: false, result: { winner: 'red' } });
    expect(await storedEnding(service, game)).toEqual(['GameWon', false]);
  });

  it.each([true, false])('has a rematch on the agreed terms, with rated: %s', async (rated) => {
    const { id } = await ola.resign((await service.play(ola, jan, [], { rated })).id);

    expect(await jan.rematch(id)).toMatchObject({ rated });
  });

  it('is in no ranking, and verifies', async () => {
    expect((await ola.ranking()).items).toEqual([]);
    expect((await verified(service.admin)).findings).toEqual([]);
  });
});

describe('the results in a log', () => {
  let service, ola, jan, flagged;

  beforeAll(async () => {
    [service, ola, jan] = await startClub();
    await jan.resign((await service.play(ola, jan, [4])).id);
    flagged = await service.play(ola, jan, [3, 1], BLOCKED);
    await finished(ola, flagged);
  });

  it('include a draw by a flag that cannot win, which is rated', async () => {
    expect(await ola.game(flagged.id)).toMatchObject({
      rated: true,
      result: { winner: null, reason: 'timeout', line: [] },
      message: 'Ola (red) ran out of time, but Jan (green) could not have made a line. The game is a draw.',
    });
    expect(await storedEnding(service, flagged)).toEqual(['GameDrawn', true]);
    expect((await ola.ranking()).items).toMatchObject(Array(2).fill({ played: 1, draws: 1 }));
    expect((await service.request('GET /v1/games?format=csv')).body).toContain(',Jan,,timeout,2,3 1,');
  });
});

describe('as of a deciding disc', () => {
  let service, ola, jan;

  beforeAll(async () => ([service, ola, jan] = await startClub()));

  it.each([
    ['makes a line', FIRST_WINS, {}, 'Ola (red) dropped a disc in column 1.'],
    ['fills the board', [1, 2], { columns: 2, rows: 1 }, 'Jan (green) dropped a disc in column 2.'],
  ])('that %s, nobody is to move', async (_, columns, terms, message) => {
    const { id, version } = await service.play(ola, jan, columns, terms);
    const decided = { version: version - 1, status: 'playing', turn: null, result: null, message };

    const stream = await listen(ola, (client) => client.watchGame(id, { after: version - 2 }));

    await eventually(() => expect(stream.updates).toHaveLength(2));
    expect(stream.updates[0].game).toMatchObject(decided);
    expect(await ola.replay(id, { version: version - 1 })).toMatchObject(decided);
    expect((await service.admin.audit(id)).items.at(-2).message).toBe(message);
  });

  it('a bot that moves whenever it is its turn sends no refused move', async () => {
    const { id } = await service.play(ola, jan);
    async function bot(player, column) {
      for await (const { game } of player.watchGame(id)) {
        if (game.finishedAt) return game.moves;
        if (game.players[game.turn]?.id === player.id) await player.dropDisc(id, column);
      }
    }

    expect(await Promise.all([bot(ola, 1), bot(jan, 2)])).toEqual([FIRST_WINS, FIRST_WINS]);
  });
});

describe('once only some boards are rated', () => {
  const WIDE = { columns: 9 };
  const [created, matched] = ['created', 'matched'].map((idempotencyKey) => ({ ...WIDE, idempotencyKey }));
  let service, ola, jan, before;

  async function restartWith(FOURFOLD_RATED_BOARDS) {
    service = await service.restart(undefined, { FOURFOLD_RATED_BOARDS });
    [ola, jan] = [ola, jan].map(({ token }) => Object.assign(service.anyone.withToken(token), { token }));
  }

  beforeAll(async () => {
    [service, ola, jan] = await startClub();
    before = {
      created: await ola.createGame(created),
      matched: await ola.quickMatch(matched),
      won: await service.play(ola, jan, FIRST_WINS, WIDE),
      live: await service.play(ola, jan, [4, 4], WIDE),
    };
    await restartWith('7x6x4,8x7x4');
  });

  it('a new game is rated only on those', async () => {
    const games = [
      await ola.createGame(),
      await ola.createGame({ columns: 8, rows: 7 }),
      await ola.createGame(WIDE),
    ];

    expect(games.map(({ rated }) => rated)).toEqual([true, true, false]);
  });

  it('a game that was begun before stays rated', async () => {
    expect(await jan.resign(before.live.id)).toMatchObject({ rated: true });
  });

  it('a retry gets its first answer', async () => {
    expect(await ola.createGame(created)).toEqual(before.created);
    expect(await ola.quickMatch(matched)).toEqual(before.matched);
  });

  it('a quick match on another board meets those who ask for an unrated one', async () => {
    const { id } = await jan.quickMatch(WIDE);

    expect(await ola.quickMatch({ ...WIDE, rated: false })).toMatchObject({
      id,
      status: 'playing',
      rated: false,
    });
  });

  it('a rematch on another board is unrated', async () => {
    expect(await jan.rematch(before.won.id)).toMatchObject({ rated: false });
  });

  it('retries and verify survive the end of the setting', async () => {
    const keyed = (idempotencyKey) => ({ columns: 10, idempotencyKey });
    const ask = async () => [await jan.createGame(keyed('a')), await jan.quickMatch(keyed('b'))];
    const answers = await ask();
    expect((await verified(service.admin)).findings).toEqual([]);

    await restartWith('');

    expect(await ask()).toEqual(answers);
    expect((await verified(service.admin)).findings).toEqual([]);
  });
});
