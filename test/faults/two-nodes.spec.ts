import { beforeAll, describe, expect, it } from '@jest/globals';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { connectTo, environmentFor, FIRST_WINS, refusal, withoutEvents } from '../support/service.js';

/** The last of 200 requests waits for all the others, and how long they take is no matter for a test. */
const PATIENT = { timeoutMs: 60_000 };

describe('two processes on one database', () => {
  let nodes, ola, jan;

  beforeAll(async () => {
    const environment = { ...environmentFor(await createDatabase()), FOURFOLD_ADMIN_TOKEN: '' };
    nodes = await Promise.all([1, 2].map(async () => connectTo((await serve(environment)).url, PATIENT)));
    [ola, jan] = [await nodes[0].register('Ola'), await nodes[1].register('Jan')];
  });

  const on = (node, player) => nodes[node % 2].anyone.withToken(player.token);

  it('accept exactly one of 50 simultaneous moves, turn after turn', async () => {
    const { id } = await nodes[0].play(ola, jan, [], { connect: 7 });

    for (let turn = 0; turn < 6; turn++) {
      const moves = Array.from({ length: 50 }, (_, n) =>
        refusal(on(n, [ola, jan][turn % 2]).dropDisc(id, 1 + (n % 7))),
      );

      expect((await Promise.all(moves)).sort()).toEqual([...Array(49).fill('409 not-your-turn'), 'accepted']);
    }
    expect((await ola.game(id)).moves).toHaveLength(6);
  });

  it('give one result for a key that is sent to both, also after the opponent has replied', async () => {
    const { id } = await nodes[0].play(ola, jan);
    const move = (node) => on(node, ola).dropDisc(id, 4, { idempotencyKey: id });

    const replies = await Promise.all(Array.from({ length: 20 }, (_, node) => move(node)));
    await jan.dropDisc(id, 5);

    expect([...replies, await move(0), await move(1)]).toEqual(Array(22).fill(replies[0]));
    expect((await ola.game(id)).moves).toEqual([4, 5]);
  });

  it('each show the other’s move, and its result, straight after the reply', async () => {
    for (let wins = 1; wins <= 10; wins++) {
      const { id } = await nodes[0].play(ola, jan);
      for (const [turn, column] of FIRST_WINS.entries()) {
        const reply = await on(turn + wins, [ola, jan][turn % 2]).dropDisc(id, column);
        if (turn === 6) expect((await on(turn + wins + 1, ola).ranking()).items[0].wins).toBe(wins);
        expect(await on(turn + wins + 1, ola).game(id)).toEqual(withoutEvents(reply));
      }
    }
  });

  it('each read a new name straight after the reply', async () => {
    const { id } = await nodes[1].play(on(1, ola), on(1, jan));

    await on(0, ola).rename('Aleksandra');

    expect((await on(1, jan).game(id)).players.red.name).toBe('Aleksandra');
  });

  it('each learn that the other has revoked a token, which meanwhile cannot take the account back', async () => {
    const eva = await nodes[0].register('Eva');
    await on(1, eva).me();

    await on(0, eva).replaceToken();
    expect(await refusal(on(1, eva).replaceToken())).toBe('401 unauthenticated');

    const kim = await nodes[0].register('Kim');
    await on(1, kim).me();
    await on(0, kim).replaceToken();
    await eventually(async () => expect(await refusal(on(1, kim).me())).toBe('401 unauthenticated'));
  });

  it('give 200 players who ask for a quick match at once 100 games', async () => {
    const players = await Promise.all(Array.from({ length: 200 }, (_, n) => nodes[n % 2].register()));

    const replies = await Promise.all(players.map((player) => player.quickMatch({ columns: 8 })));

    const games = await Promise.all([...new Set(replies.map(({ id }) => id))].map((id) => ola.game(id)));
    expect(games.map(({ status }) => status)).toEqual(Array(100).fill('playing'));
    expect(games.flatMap(({ players: { red, green } }) => [red.id, green.id]).sort()).toEqual(
      players.map(({ id }) => id).sort(),
    );
  });

  it('end a seek that was made on one, when its owner joins a game on the other at once', async () => {
    const { id } = await on(1, jan).createGame({ rated: false });
    const seek = await on(0, ola).quickMatch({ columns: 9, waitSeconds: 300 });

    await on(1, ola).joinGame(id);

    expect((await ola.game(seek.id)).status).toBe('cancelled');
  });

  it('give one rematch to two players who ask on one each', async () => {
    for (let round = 0; round < 10; round++) {
      const { id } = await ola.resign((await nodes[0].play(ola, jan, [], { rated: false })).id);

      const [here, there] = await Promise.all([on(0, ola).rematch(id), on(1, jan).rematch(id)]);

      expect([here.status, there.status, here.id].sort()).toEqual([there.id, 'playing', 'waiting']);
    }
  });

  it('let each of 30 flags fall once', async () => {
    const clock = { initialSeconds: 3 };
    const games = await Promise.all(
      Array.from({ length: 30 }, (_, n) =>
        nodes[0].play(on(n, ola), on(n + 1, jan), [1, 2], { clock, rated: false }),
      ),
    );
    const endings = async ({ id }) =>
      (await ola.events(id)).items.slice(4).map(({ type, data }) => [type, data.reason]);

    await eventually(async () =>
      expect(await Promise.all(games.map(endings))).toEqual(Array(30).fill([['GameWon', 'timeout']])),
    );
  });

  it('have their admin routes off when no token is set', async () => {
    await expect(nodes[0].admin.head()).rejects.toThrow(
      'Admin routes are off. Set FOURFOLD_ADMIN_TOKEN to turn them on.',
    );
  });
});
