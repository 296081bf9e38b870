import { beforeAll, expect, it } from '@jest/globals';
import { v7 as uuidv7 } from 'uuid';
import { verified } from '../support/admin.js';
import { storeBoardGames } from '../support/board-results.js';
import { FIRST_WINS, refusal, startService } from '../support/service.js';

const [CUP, ids] = [uuidv7(), Array.from({ length: 7 }, () => uuidv7())];
let service, ola, jan;

beforeAll(async () => {
  service = await startService();
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
  const game = (index, more) => ({
    gameId: ids[index],
    first: ola.id,
    second: jan.id,
    winner: 'first',
    moves: [],
    ...more,
  });
  service = await service.restart(async (store) => {
    const first = [game(0, { moves: FIRST_WINS }), game(1), game(2), game(3)];
    await storeBoardGames(store, CUP, first, [], new Date(Date.now() - 60_000));
    await storeBoardGames(store, CUP, [], [ids[2]]);
    const again = [0, 1, 2].map((old) => game(old + 4, { winner: 'second', corrects: ids[old] }));
    await storeBoardGames(store, CUP, again, [ids[3]]);
  });
});

it('several corrections and a void are one append, which counts and passes verify', async () => {
  const { items } = await service.anyone.games({ tournament: CUP });

  const byId = (id) => items.find((game) => game.id === id);
  const { createdAt } = byId(ids[0]);
  expect(ids.map(byId)).toMatchObject(
    [
      { voided: true, correctedBy: ids[4] },
      { voided: true, correctedBy: ids[5] },
      { voided: true, correctedBy: null },
      { voided: true, correctedBy: null },
      { voided: false, corrects: ids[0] },
      { voided: false, corrects: ids[1] },
      { voided: false, corrects: null },
    ].map((game) => ({ ...game, recorded: true, tournamentId: CUP, createdAt })),
  );
  expect(await service.anyone.playerStats(jan.id)).toMatchObject({ wins: 3, losses: 0 });
  expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
});

it('such a game is not corrected by itself', async () => {
  expect(await refusal(service.admin.correctGame(ids[4], { winner: 'draw' }))).toBe('409 game-in-tournament');
});
