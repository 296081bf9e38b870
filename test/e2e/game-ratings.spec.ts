import { beforeAll, expect, it } from '@jest/globals';
import { FIRST_WINS, refusal, startService } from '../support/service.js';

const NEWCOMER = { rating: 1500, provisional: true, before: null };
const [FIRST_WIN, FIRST_LOSS] = [1662.3, 1337.7].map((rating) => ({
  rating,
  provisional: true,
  before: 1500,
}));

let service, admin, anyone;

beforeAll(async () => {
  service = await startService();
  ({ admin, anyone } = service);
});

const pair = async () => [await service.register(), await service.register()];
const ratingsOf = ({ id }) => anyone.gameRatings(id);
const score = (red, green, draws = 0) => ({ red, green, draws });

it('a game keeps the ratings and the score of its end, until an earlier one is voided', async () => {
  const [ola, jan] = await pair();
  const first = await service.play(ola, jan, FIRST_WINS);
  const second = await service.play(jan, ola, FIRST_WINS);
  const [, { rating }] = (await anyone.ratings(jan.id)).items;

  expect(await ratingsOf(first)).toEqual({ red: FIRST_WIN, green: FIRST_LOSS, score: score(1, 0) });
  expect(await ratingsOf(second)).toMatchObject({ red: { rating, before: 1337.7 }, score: score(1, 1) });

  await admin.voidGame(first.id, 'mistake');

  expect(await ratingsOf(first)).toEqual({ red: NEWCOMER, green: NEWCOMER, score: score(0, 0) });
  expect(await ratingsOf(second)).toEqual({ red: FIRST_WIN, green: FIRST_LOSS, score: score(1, 0) });
});

it('a live game and an unrated one have ratings, and no change', async () => {
  const [ola, jan] = await pair();
  await service.play(ola, jan, FIRST_WINS);

  for (const moves of [[1], FIRST_WINS])
    expect(await ratingsOf(await service.play(jan, ola, moves, { rated: false }))).toEqual({
      red: { ...FIRST_LOSS, before: null },
      green: { ...FIRST_WIN, before: null },
      score: score(0, 1),
    });
});

it('games of one instant are told apart, and a correction takes its game’s place', async () => {
  const [ola, jan] = await pair();
  const record = (winner) =>
    admin.recordGame({ first: ola.id, second: jan.id, winner, playedAt: '2026-03-01T12:00Z' });
  const [first, second] = [await record('first'), await record('draw')];
  expect((await ratingsOf(second)).score).toEqual(score(1, 0, 1));

  const correction = await admin.correctGame(first.id, { winner: 'second' });

  expect(await ratingsOf(correction)).toEqual({ red: FIRST_LOSS, green: FIRST_WIN, score: score(0, 1) });
  expect((await ratingsOf(first)).red).toEqual(NEWCOMER);
  expect((await ratingsOf(second)).score).toEqual(score(0, 1, 1));
});

it('a merged account has its survivor’s figures, and an erased player none', async () => {
  const [ola, jan] = await pair();
  const game = await service.play(ola, jan, FIRST_WINS);

  await admin.merge(jan.id, (await service.register()).id);
  expect(await ratingsOf(game)).toEqual({ red: FIRST_WIN, green: FIRST_LOSS, score: score(1, 0) });

  await admin.erase(ola.id);
  expect(await ratingsOf(game)).toEqual({ red: null, green: FIRST_LOSS, score: null });
});

it('a free seat and the computer have no rating, and a game that is not there is refused', async () => {
  const ola = await service.register();

  for (const settings of [{}, { computer: 'easy' }])
    expect(await ratingsOf(await ola.createGame(settings))).toEqual({
      red: NEWCOMER,
      green: null,
      score: null,
    });
  expect(await refusal(ratingsOf(ola))).toBe('404 game-not-found');
});
