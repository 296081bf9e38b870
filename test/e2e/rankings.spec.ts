import { beforeAll, it } from '@jest/globals';
import { assertThat, contains, empty, equalTo, hasProperties, is } from 'hamjest';
import { caughtUp } from '../support/admin.js';
import { allPages, FIRST_WINS, refusal, startService } from '../support/service.js';
import { sized } from '../support/sized.js';

let service, ada, bo, cy, di, ed;

beforeAll(async () => {
  service = await startService();
  const players = [];
  for (const name of ['Ada', 'Bo', 'Cy', 'Di', 'Ed']) players.push(await service.register(name));
  [ada, bo, cy, di, ed] = players;
});

const standing = (rank, { id, name }, points, wins, draws, losses) =>
  hasProperties({
    rank,
    player: equalTo({ id, name }),
    points,
    played: wins + draws + losses,
    wins,
    draws,
    losses,
  });

it('counts no game that is unrated, unfinished or cancelled', async () => {
  await service.play(ada, bo, FIRST_WINS, { rated: false });
  await service.play(ada, bo, [1]);
  await ada.cancelGame((await ada.createGame()).id);

  assertThat(await ada.ranking(), hasProperties({ items: empty(), next: null, total: 0 }));
});

it('gives 3 points for a win, by line or resignation, and 1 for a draw; equal points share a rank', async () => {
  await service.play(ada, ed, FIRST_WINS);
  await ed.resign((await service.play(ed, bo, [4, 4])).id);
  for (let draws = 0; draws < 3; draws++)
    await service.play(cy, draws ? ed : di, [1, 2], { columns: 2, rows: 1 });

  assertThat(
    (await ada.ranking()).items,
    contains(
      standing(1, ada, 3, 1, 0, 0),
      standing(1, bo, 3, 1, 0, 0),
      standing(1, cy, 3, 0, 3, 0),
      standing(4, ed, 2, 0, 2, 2),
      standing(5, di, 1, 0, 1, 0),
    ),
  );
});

it.each([1, 2, 4])('has each player once, with the same rank, on pages of %i', async (limit) => {
  const pages = await allPages((page) => ada.ranking(page), limit);

  assertThat(pages.flat(), equalTo((await ada.ranking()).items));
  assertThat(await ada.ranking({ limit }), hasProperties({ total: 5 }));
});

it('has each result straight after the reply that announced it', async () => {
  const tables = Array.from({ length: 8 }, async () => {
    const [winner, loser] = [await service.register(), await service.register()];
    for (let wins = 1; wins <= sized(2, 4); wins++) {
      await service.play(winner, loser, FIRST_WINS);
      const { items } = await winner.ranking();
      assertThat(
        items.find(({ player }) => player.id === winner.id),
        hasProperties({ wins, points: 3 * wins }),
      );
    }
  });
  await Promise.all(tables);
});

it('is the same, like the games, during and after a rebuild from the log', async () => {
  const read = async () => [await ada.ranking(), await ada.games()];
  const before = await read();

  await Promise.all(['games', 'rankings'].map((name) => service.admin.rebuild(name)));

  assertThat(await read(), equalTo(before));
  await caughtUp(service.admin);
  assertThat(await read(), equalTo(before));
  assertThat(await refusal(service.admin.rebuild('scores')), is('404 not-found'));
});
