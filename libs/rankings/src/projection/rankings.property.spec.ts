import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { EVENT_STORE_SCHEMA } from '#event-store';
import { PLAYERS_SCHEMA } from '#players';
import { openDatabase } from '../../../../test/support/databases.js';
import { AT, gameDrawn, gameUnvoided, gameVoided, gameWon } from '../../../../test/support/given.js';
import { countsOf, ratingAfter, recount } from '../../../../test/support/recount.js';
import { RANKINGS_SCHEMA } from '../rankings.module.js';
import { RankingsProjection } from './rankings.projection.js';

const id = (number) => `00000000-0000-7000-8000-${String(number).padStart(12, '0')}`;
const PLAYERS = [1, 2, 3, 4, 5].map(id);

const step = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({
      seats: fc.shuffledSubarray(PLAYERS, { minLength: 2, maxLength: 2 }),
      winner: fc.constantFrom('red', 'green', null),
      rated: fc.nat(5).map(Boolean),
    }),
  },
  { weight: 5, arbitrary: fc.record({ toggle: fc.nat() }) },
  { weight: 1, arbitrary: fc.record({ erase: fc.constantFrom(...PLAYERS) }) },
);

function toEvents(steps) {
  const isVoided = [];
  return steps
    .flatMap(({ seats, winner, rated, toggle, erase }) => {
      if (erase) return { stream: `player-${erase}`, type: 'PlayerErased', data: { playerId: erase } };
      if (seats) {
        const facts = { players: { red: seats[0], green: seats[1] }, rated };
        return {
          stream: `game-${id(isVoided.push(false) - 1)}`,
          ...(winner ? gameWon(winner, [], facts) : gameDrawn(facts)),
        };
      }
      if (isVoided.length === 0) return [];
      const game = toggle % isVoided.length;
      isVoided[game] = !isVoided[game];
      return { stream: `game-${id(game)}`, ...(isVoided[game] ? gameVoided('other') : gameUnvoided()) };
    })
    .map((event, index) => ({ ...event, position: index + 1, at: AT }));
}

function scoreCounts(standings) {
  const counts = {};
  for (const { points, wins, rating } of standings) {
    for (const [sort, score] of Object.entries({ points, wins, rating: Math.round(rating * 10) })) {
      for (const key of [`${sort} 0 ${score}`, `${sort} 7 ${Math.floor(score / 128)}`])
        counts[key] = (counts[key] ?? 0) + 1;
    }
  }
  return counts;
}

it('equals a naive recount, to the digit and at every position, for any games, voids, erasures and batch sizes', async () => {
  const database = await openDatabase([EVENT_STORE_SCHEMA, PLAYERS_SCHEMA, RANKINGS_SCHEMA]);
  const projection = new RankingsProjection({ register: () => undefined });
  await database.query(`INSERT INTO checkpoints VALUES ('rankings', 0, 2, 0, 'live')`);
  let generation = 0;
  const select = (sql) => database.query(sql, [generation]);

  await fc.assert(
    fc.asyncProperty(
      fc.array(step, { maxLength: 40, size: 'max' }),
      fc.infiniteStream(fc.integer({ min: 1, max: 25 })),
      async (steps, sizes) => {
        const events = toEvents(steps);
        generation++;
        await select('UPDATE checkpoints SET generation = $1');
        for (const rest = [...events]; rest.length > 0;) {
          const batch = rest.splice(0, sizes.next().value);
          const reached = await database.transaction((transaction) =>
            projection.apply(batch, generation, transaction),
          );
          rest.unshift(...batch.filter(({ position }) => position > (reached ?? Infinity)));
        }

        const { players, ranked, sidesOf } = recount(events);
        const standings = ranked.map((player) => ({
          player,
          ...countsOf(sidesOf(player)),
          ...ratingAfter(sidesOf(player)),
        }));
        expect(
          await select(`SELECT player_id AS player, points, wins, draws, losses, streak, best_streak AS "bestStreak",
                             rating, deviation AS rd, volatility AS vol
                        FROM standing_rows WHERE generation = $1 AND ranked ORDER BY player_id`),
        ).toEqual(standings);
        expect(
          (await database.query('SELECT rating FROM results ORDER BY player_id, position')).map(
            ({ rating }) => Math.round(rating * 10),
          ),
        ).toEqual(
          players.flatMap((player) =>
            sidesOf(player).map((_, game, sides) =>
              Math.round(ratingAfter(sides.slice(0, game + 1)).rating * 10),
            ),
          ),
        );
        const history = await select(`
          SELECT position, player_id AS player, board, wins, draws, losses, streak, best_streak AS "bestStreak", deviation
            FROM history_rows WHERE generation = $1 ORDER BY position`);
        for (const { position } of events) {
          const then = recount(events.slice(0, position));
          for (const player of then.players) {
            const [sides, latest] = [
              then.sidesOf(player),
              (board) =>
                history.findLast(
                  (row) => row.position <= position && row.player === player && row.board === board,
                ),
            ];
            const { points, ...counts } = countsOf(sides);
            expect(latest('')).toMatchObject({ ...counts, deviation: ratingAfter(sides).rd });
            if (sides.length > 0) expect(latest(sides[0].board)).toMatchObject(counts);
          }
        }
        const scores = await select(
          `SELECT concat_ws(' ', sort, shift, bucket) AS key, players FROM score_rows WHERE generation = $1`,
        );
        expect(Object.fromEntries(scores.map(({ key, players }) => [key, players]))).toEqual(
          scoreCounts(standings),
        );
      },
    ),
    { numRuns: 60 },
  );
}, 120_000);
