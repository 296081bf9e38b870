import { describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { FourfoldClient } from '#client';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { seededRandom } from '../support/seed-games.js';
import { allPages, connectTo, environmentFor } from '../support/service.js';
import { listen } from '../support/streams.js';

const GAMES = 100;
const LOBBY_TYPES = ['GameCreated', 'PlayerJoined', 'GameWon', 'GameDrawn'];

describe('while 100 games run on two nodes', () => {
  it('clients that are cut off at random, and come back to either node, see every event exactly once', async () => {
    const random = seededRandom(Number(process.env.TEST_SEED ?? 1));
    const environment = { ...environmentFor(await createDatabase()), FOURFOLD_POOL_SIZE: '4' };
    const urls = await Promise.all([1, 2].map(async () => (await serve(environment)).url));
    const { register, admin, anyone } = await connectTo(urls[0]);
    const [ola, ...rivals] = await Promise.all(Array.from({ length: 1 + GAMES }, () => register()));
    const anywhere = ({ token }) => new FourfoldClient({ url: urls[random(2)], token });

    // A connection ends after a random number of bytes, mostly within a message, or after a random time.
    let cuts = 0;
    async function fetchAndCut(url, request) {
      const response = await fetch(urls[random(2)] + url.pathname + url.search, request);
      let bytesLeft = 2000 + random(url.pathname.includes('/games/') ? 8000 : 200_000);
      const cut = (stream) => (cuts++, clearTimeout(timer), stream.error(new Error('Cut.')));
      let timer;
      const knife = new TransformStream({
        start: (stream) => void (timer = setTimeout(() => cut(stream), 200 + random(2000)).unref()),
        transform(bytes, stream) {
          stream.enqueue(bytes.subarray(0, bytesLeft));
          if ((bytesLeft -= bytes.length) <= 0) cut(stream);
        },
      });
      return new Response(response.body.pipeThrough(knife), response);
    }
    const follow = (watch) => listen(ola, watch, { through: fetchAndCut, retries: 6 });

    const { position: after } = await admin.head();
    const lobby = await follow((client) => client.watchLobby({ after }));
    const mine = await follow((client) => client.watchMyGames({ after }));
    const tables = await Promise.all(
      rivals.map(async (rival) => {
        const { id } = await anywhere(ola).createGame();
        const spectator = await follow((client) => client.watchGame(id, { after: 0 }));
        let game = await anywhere(rival).joinGame(id);
        while (game.status === 'playing') {
          await sleep(random(100));
          const open = [...game.board[0]].flatMap((mark, index) => (mark === '.' ? index + 1 : []));
          game = await anywhere(game.turn === 'red' ? ola : rival).dropDisc(id, open[random(open.length)]);
        }
        return { id, spectator };
      }),
    );

    const log = (await allPages((page) => admin.events({ after, ...page }), 500)).flat();
    const inLog = (isWanted) =>
      log.filter(isWanted).map(({ stream, version }) => `${stream} ${version} ${version}`);
    const hasSeen = ({ updates }, expected) =>
      eventually(() =>
        expect(updates.map(({ event, game }) => `game-${game.id} ${event.version} ${game.version}`)).toEqual(
          expected,
        ),
      );

    await hasSeen(
      mine,
      inLog(() => true),
    );
    await hasSeen(
      lobby,
      inLog(({ type }) => LOBBY_TYPES.includes(type)),
    );
    for (const { id, spectator } of tables) {
      await hasSeen(
        spectator,
        inLog(({ stream }) => stream.endsWith(id)),
      );
      expect(spectator.updates.at(-1).game).toEqual(await anyone.game(id));
      await spectator.stop();
    }
    expect(cuts).toBeGreaterThan(2 * GAMES);
  }, 120_000);
});
