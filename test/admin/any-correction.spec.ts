import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { caughtUp, exported, rebuilt, verified } from '../support/admin.js';
import { countsOf, naiveTable, ratingAfter, recount } from '../support/recount.js';
import { FIRST_WINS, refusal, startService } from '../support/service.js';
import { sized } from '../support/sized.js';

const NAMES = ['Ann', 'Bob', 'Cyd', 'Dan', 'Eva'];
const day = (number) => `2026-06-0${number}T00:00:00.000Z`;
const FILTERS = [{}, { board: '8x6x4' }, { from: day(2), to: day(4) }];
const tenth = (figure) => Math.round(figure * 10) / 10;

const pair = fc.shuffledSubarray([...NAMES.keys()], { minLength: 2, maxLength: 2 });
const winner = fc.constantFrom('first', 'second', 'draw');
const playedAt = fc.integer({ min: 1, max: 4 }).map(day);
const step = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({
      seats: pair,
      result: fc.oneof(fc.record({ winner }), fc.constant({ moves: FIRST_WINS })),
      playedAt,
      columns: fc.constantFrom(7, 8),
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({
      game: fc.nat(),
      correction: fc.oneof(fc.record({ winner, moves: fc.constant([]) }), fc.record({ playedAt })),
    }),
  },
  { weight: 3, arbitrary: fc.record({ game: fc.nat(), toggle: fc.constantFrom('void', 'unvoid') }) },
  { weight: 2, arbitrary: fc.record({ accounts: pair, undo: fc.boolean() }) },
);

/** A step that the rules refuse is left at that. */
async function takeSteps({ admin }, players, steps) {
  const [games, voided, merged] = [[], [], []];
  for (const { seats, result, game, correction, toggle, accounts, undo, ...terms } of steps) {
    const [id, keep] = [games[game % games.length], (made) => games.push(made.id)];
    const [first, second] = (seats ?? accounts ?? []).map((index) => players[index].id);
    if (seats) await refusal(admin.recordGame({ first, second, ...result, ...terms }).then(keep));
    else if (undo && merged.length > 0) await refusal(admin.unmerge(merged.shift()));
    else if (accounts) await refusal(admin.merge(first, second).then(() => merged.push(first)));
    else if (id && correction) await refusal(admin.correctGame(id, correction).then(keep));
    else if (toggle === 'unvoid' && voided.length > 0) await refusal(admin.unvoidGame(voided.shift()));
    else if (id) await refusal(admin.voidGame(id, 'mistake').then(() => voided.push(id)));
  }
}

const asStandings = (table) =>
  table.map(({ id, ratingTenths, ...counts }) => ({ player: { id }, rating: ratingTenths / 10, ...counts }));

async function expectFigures({ anyone }, events) {
  for (const { position } of events.filter(({ type }) => /Won|Drawn|oided|erged/.test(type))) {
    const then = recount(events.slice(0, position));
    for (const filter of FILTERS)
      expect((await anyone.ranking({ ...filter, position })).items).toMatchObject(
        asStandings(naiveTable(then, filter)),
      );
  }

  const naive = recount(events);
  for (const filter of FILTERS)
    expect((await anyone.ranking(filter)).items).toMatchObject(asStandings(naiveTable(naive, filter)));
  for (const id of naive.players) {
    const sides = naive.sidesOf(id);
    const lengths = sides.flatMap(({ moves }) => moves ?? []);
    expect(await anyone.playerStats(id)).toMatchObject({
      ...countsOf(sides),
      meanLength: lengths.length > 0 ? 7 : null,
    });
    expect((await anyone.ratings(id)).items).toMatchObject(
      sides.map(({ stream, at }, index) => ({
        gameId: stream.slice('game-'.length),
        at,
        rating: tenth(ratingAfter(sides.slice(0, index + 1)).rating),
      })),
    );
  }
  const { days, openings } = await anyone.report({ from: day(1), to: day(5) });
  const firsts = naive.sides.filter(({ isFirst }) => isFirst);
  expect(days.map(({ games }) => games)).toEqual(
    [1, 2, 3, 4].map((number) => firsts.filter(({ at }) => at === day(number)).length),
  );
  expect(openings[0]?.games ?? 0).toBe(firsts.filter(({ moves }) => moves).length);
}

async function expectViews(database, naive) {
  expect(
    await database.query(`
      SELECT json_build_object('id', player_id) AS player, rating::float8, points, wins, draws, losses, streak, best_streak AS "bestStreak"
        FROM reporting.standings ORDER BY rank, player_id`),
  ).toEqual(asStandings(naiveTable(naive)));
  expect(
    await database.query(
      'SELECT outcome, rating::float8 FROM reporting.player_results ORDER BY player_id, sequence',
    ),
  ).toEqual(
    naive.players.flatMap((id) =>
      naive.sidesOf(id).map(({ outcome }, index, sides) => ({
        outcome,
        rating: tenth(ratingAfter(sides.slice(0, index + 1)).rating),
      })),
    ),
  );
}

it('after any entries, voids, corrections and merges, every figure is a naive fold of the games that count', async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 40 }), async (steps) => {
      let service = await startService();
      const { items: players } = await service.admin.enrol(NAMES);
      for (const part of [steps.slice(0, 10), steps.slice(10)])
        await takeSteps(service, players, part).then(() => service.anyone.ranking());
      const events = (await exported(service.admin))
        .map((line) => JSON.parse(line))
        .filter(({ kind }) => kind === 'event');
      for (const { type, data } of events) seen.add(data.corrects ? 'correction' : type);

      for (const prepare of [() => undefined, () => rebuilt(service.admin, 'rankings')]) {
        await prepare();
        await expectFigures(service, events);
        await caughtUp(service.admin);
        service = await service.restart(({ database }) => expectViews(database, recount(events)));
      }
      expect((await verified(service.admin)).findings).toEqual([]);
      await service.stop();
    }),
    { numRuns: sized(4, 40), endOnFailure: true },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(['correction', 'GameUnvoided', 'PlayerMerged', 'PlayerUnmerged']),
  );
}, 900_000);
