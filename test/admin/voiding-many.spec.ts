import { beforeAll, beforeEach, expect, it } from '@jest/globals';
import { verified } from '../support/admin.js';
import { FIRST_WINS, refusal, startService } from '../support/service.js';

let service, admin, ola, jan, ewa, first, second, third;

beforeAll(async () => ({ admin } = service = await startService()), 60_000);

beforeEach(async () => {
  [ola, jan, ewa] = [await service.register(), await service.register(), await service.register()];
  first = await service.play(ola, jan, FIRST_WINS);
  second = await service.play(ewa, ola, FIRST_WINS);
  third = await service.play(jan, ola, FIRST_WINS, { rated: false });
  await service.play(ewa, jan, FIRST_WINS);
  await service.play(ola, jan, [4]);
});

const voided = async ({ id }) =>
  (await service.anyone.games({ player: id, voided: true })).items.map((game) => game.id);

it('previews a player’s finished games, and then voids just those', async () => {
  const head = await admin.head();
  const all = [third.id, second.id, first.id];

  expect(await admin.voidGames(ola.id, { reason: 'cheating', dryRun: true })).toEqual({ games: all });
  expect(await admin.head()).toEqual(head);

  expect(await admin.voidGames(ola.id, { reason: 'cheating' })).toEqual({ games: all });
  expect(await voided(ola)).toEqual(all);
  expect(await service.anyone.playerStats(jan.id)).toMatchObject({ played: 1 });
  expect(await admin.voidGames(ola.id, { reason: 'cheating', dryRun: true })).toEqual({ games: [] });
  expect(await admin.voidGames(ola.id, { reason: 'cheating' })).toEqual({ games: [] });
  expect((await verified(admin)).findings).toEqual([]);
});

it('keeps to a pair, and to a period', async () => {
  const preview = async (filter) =>
    (await admin.voidGames(ola.id, { reason: 'other', dryRun: true, ...filter })).games;

  expect(await preview({ opponent: jan.name })).toEqual([third.id, first.id]);
  expect(await preview({ from: second.finishedAt })).toEqual([third.id, second.id]);
  expect(await preview({ to: Date.parse(second.finishedAt) })).toEqual([first.id]);
});

it('answers a retry as it did at first, and changes nothing, whatever has happened since', async () => {
  await admin.voidGame(second.id, 'mistake');
  const request = { reason: 'collusion', idempotencyKey: ola.id };
  const reply = await admin.voidGames(ola.id, request);
  await admin.unvoidGame(first.id);
  await admin.unvoidGame(second.id);
  await service.play(ola, jan, FIRST_WINS);

  expect(reply).toEqual({ games: [third.id, first.id] });
  expect(await admin.voidGames(ola.id, request)).toEqual(reply);
  expect(await voided(ola)).toEqual([third.id]);
  expect(await refusal(admin.voidGames(jan.id, request))).toBe('422 idempotency-key-reused');
});

it('takes an erased player, and refuses a name, a stranger and a missing reason', async () => {
  await admin.erase(ewa.id);

  expect((await admin.voidGames(ewa.id, { reason: 'other' })).games).toHaveLength(2);
  expect(await refusal(admin.voidGames(ola.name, { reason: 'other' }))).toBe('404 player-not-found');
  expect(await refusal(admin.voidGames(ola.id, { reason: 'other', opponent: 'Nobody' }))).toBe(
    '404 player-not-found',
  );
  expect(await refusal(admin.voidGames(ola.id, {}))).toBe('400 invalid-request');
  expect(await voided(ola)).toEqual([second.id]);
});
