import { beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { setTimeout as sleep } from 'node:timers/promises';
import { rebuilt } from '../support/admin.js';
import { allPages, FIRST_WINS, startService, withoutEvents } from '../support/service.js';
import { sized } from '../support/sized.js';

let service, ola, jan;

beforeAll(async () => {
  service = await startService();
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
});

describe('the events of a game', () => {
  it('are listed oldest first, in pages, each with its sentence', async () => {
    const { id } = await service.play(ola, jan, [4]);
    await jan.resign(id);

    const pages = await allPages((page) => service.anyone.events(id, page), 2);

    expect(pages.map((events) => events.map(({ version, message }) => `${version} ${message}`))).toEqual([
      [
        '1 Ola (red) created a game of 7 columns by 6 rows, with 4 in a line to win.',
        '2 Jan (green) joined the game.',
      ],
      ['3 Ola (red) dropped a disc in column 4.', '4 Jan (green) resigned. Ola (red) wins.'],
    ]);
  });
});

describe('a replay', () => {
  const side = fc.integer({ min: 2, max: 6 });
  const action = fc.oneof(
    { weight: 20, arbitrary: fc.integer({ min: 0, max: 7 }) },
    { weight: 1, arbitrary: fc.constant('resign') },
  );
  const settings = fc.record({
    columns: side,
    rows: side,
    color: fc.constantFrom('red', 'green'),
    rated: fc.boolean(),
  });

  it('equals the live state at every version and move of any game, and the projection at its end', async () => {
    await fc.assert(
      fc.asyncProperty(
        settings,
        fc.array(action, { minLength: 10, maxLength: 45 }),
        async (chosen, actions) => {
          const live = [await ola.createGame(chosen)];
          const { id } = live[0];
          live.push(await jan.joinGame(id));
          for (const next of actions) {
            const player = live.at(-1).moves.length % 2 === 0 ? ola : jan;
            const command = next === 'resign' ? player.resign(id) : player.dropDisc(id, next);
            await command.then(
              (game) => live.push(game),
              (error) => expect(['column-full', 'column-out-of-range', 'game-over']).toContain(error.code),
            );
          }

          for (const game of live) {
            expect(await ola.replay(id, { version: game.version })).toEqual(withoutEvents(game));
            if (game.status === 'waiting' || game.result?.reason === 'resignation') continue;
            expect(await ola.replay(id, { move: game.moves.length })).toEqual(withoutEvents(game));
          }
          expect([await ola.replay(id), await ola.game(id)]).toEqual(
            Array(2).fill(withoutEvents(live.at(-1))),
          );
          expect((await ola.events(id)).items).toEqual(live.flatMap(({ events }) => events));
        },
      ),
      { numRuns: sized(6, 25) },
    );
  });

  it('to an instant has what had happened by then', async () => {
    const early = await service.play(ola, jan, [1]);
    await sleep(5);
    const late = await jan.dropDisc(early.id, 2);
    const justBefore = Date.parse(late.events[0].at) - 1;

    expect(await ola.replay(early.id, { at: justBefore })).toEqual(withoutEvents(early));
    expect(await ola.replay(early.id, { at: late.events[0].at })).toEqual(withoutEvents(late));
  });

  it.each([
    [{ move: 8 }, 'move must be from 0 to 7 for this game.'],
    [{ version: 11 }, 'version must be from 1 to 10 for this game.'],
    [{ at: '2001-01-01' }, /^at must be .*Z or later, when this game was created.$/],
    [{ move: 1, version: 1 }, 'version is one too many: give only one of move, version and at.'],
  ])('to %j says what would fit', async (moment, sentence) => {
    const { id } = await service.play(ola, jan, FIRST_WINS);

    await expect(ola.replay(id, moment)).rejects.toThrow(sentence);
  });
});

describe('the list of games', () => {
  let eva, waiting, invited, playing, finished;

  beforeAll(async () => {
    eva = await service.register('Eva');
    const spaced = async (game) => (await sleep(2), withoutEvents(game));
    waiting = await spaced(await eva.createGame());
    invited = await spaced(await ola.createGame({ opponent: 'Eva' }));
    playing = await spaced(await service.play(jan, eva, [1]));
    finished = await spaced(await service.play(eva, ola, FIRST_WINS));
  });

  const list = async (filter) => (await eva.games({ player: 'eva', ...filter })).items;

  it('has a player’s games and invitations, newest first, in pages', async () => {
    expect(await allPages((page) => eva.games({ player: eva.id, ...page }), 3)).toEqual([
      [finished, playing, invited],
      [waiting],
    ]);
  });

  it('can be narrowed by status', async () => {
    expect(await list({ status: 'waiting' })).toEqual([invited, waiting]);
    expect(await list({ status: 'finished' })).toEqual([finished]);
  });

  it('can be narrowed by time: from is inclusive, and to is not', async () => {
    expect(await list({ from: invited.createdAt, to: Date.parse(finished.createdAt) })).toEqual([
      playing,
      invited,
    ]);
  });

  it('pages through games of the same millisecond with none lost or repeated', async () => {
    const busy = await service.register();
    const created = await Promise.all(Array.from({ length: 40 }, () => busy.createGame()));

    const pages = await allPages((page) => busy.games({ player: busy.id, ...page }), 3);

    expect(
      pages
        .flat()
        .map(({ id }) => id)
        .sort(),
    ).toEqual(created.map(({ id }) => id).sort());
  });
});

it('a game has one tag, whether its events came from this node’s memory or were read back', async () => {
  const { id } = await service.play(ola, jan, FIRST_WINS, { clock: { initialSeconds: 600 } });
  const tag = async () => (await service.request(`GET /v1/games/${id}`)).headers.etag;
  const before = await tag();

  await rebuilt(service.admin, 'games');

  expect([before, await tag()]).toEqual([expect.any(String), before]);
});
