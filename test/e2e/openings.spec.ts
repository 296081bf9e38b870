import { beforeAll, describe, expect, it } from '@jest/globals';
import { replayProven } from '#games';
import { verified } from '../support/admin.js';
import { startService } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startService();
});

const proven = async ({ id }) =>
  replayProven(structuredClone((await service.admin.events({ stream: id })).items));

describe('a recorded game with given discs', () => {
  let record, game;

  beforeAll(async () => {
    const [ola, jan] = [await service.register(), await service.register()];
    record = { first: ola.id, second: jan.id, moves: [1, 2, 1, 2, 1, 2, 1], openingDiscs: 3 };
    game = await service.admin.recordGame(record);
  });

  it('says how many there are, also in its proof and as CSV', async () => {
    const [header, row] = (await (await fetch(`${service.url}/v1/games?format=csv`)).text()).split('\r\n');

    expect([game, await proven(game)]).toMatchObject([{ openingDiscs: 3 }, { openingDiscs: 3 }]);
    expect(row.split(',')[header.split(',').indexOf('openingDiscs')]).toBe('3');
  });

  it('has none of them judged, or counted as a choice of first column', async () => {
    const { moves } = await (await service.register()).analysis(game.id);

    expect(moves.map(({ given }) => given)).toEqual([true, true, true, ...Array(4).fill(undefined)]);
    expect(moves.filter(({ outcomeBefore }) => outcomeBefore).map(({ move }) => move)).toEqual([4, 5, 6, 7]);
    expect((await service.anyone.report()).openings).toEqual([]);
  });

  it.each([8, -1, 1.5])('cannot have %d of 7', async (openingDiscs) => {
    await expect(service.admin.recordGame({ ...record, openingDiscs })).rejects.toThrow(/^openingDiscs must/);
  });

  it('may come in a batch, and be corrected', async () => {
    const { items } = await service.admin.recordGames([{ ...record, reference: 'one' }]);

    expect(await service.anyone.game(items[0].id)).toMatchObject({ openingDiscs: 3 });
    expect(await service.admin.correctGame(items[0].id, { openingDiscs: 2 })).toMatchObject({
      openingDiscs: 2,
    });
    expect(await verified(service.admin)).toMatchObject({ ok: true });
  });
});
