import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { EVENT_STORE_SCHEMA } from '#event-store';
import { PLAYERS_SCHEMA } from '#players';
import { openDatabase } from '../../../test/support/databases.js';
import { AT, gameDrawn, gameUnvoided, gameVoided, gameWon } from '../../../test/support/given.js';
import { naiveTable, recount } from '../../../test/support/recount.js';
import { sized } from '../../../test/support/sized.js';
import { RankingsProjection } from './projection/rankings.projection.js';
import { RANKINGS_SCHEMA } from './rankings.module.js';
import { ALL_TIME, Rankings } from './rankings.js';
import { writeSlice } from './views/view-rows.js';

const id = (number) => `00000000-0000-7000-8000-${String(number).padStart(12, '0')}`;
const PLAYERS = [1, 2, 3, 4, 5, 6].map(id);
const day = (number) => `2026-06-0${number}T00:00:00.000Z`;
const FILTERS = [{}, { board: '8x6x4' }, { from: day(3), to: day(5) }, { to: day(4), board: '7x6x4' }];

const game = fc.record({
  seats: fc.shuffledSubarray(PLAYERS, { minLength: 2, maxLength: 2 }),
  winner: fc.constantFrom('red', 'green', null),
  rated: fc.nat(5).map(Boolean),
  columns: fc.constantFrom(7, 8),
  playedAt: fc.integer({ min: 1, max: 6 }).map(day),
});

const step = fc.oneof(
  { weight: 20, arbitrary: fc.record({ game }) },
  // Enough that the fold and the views' copy each take several slices.
  { weight: 1, arbitrary: fc.record({ game, times: fc.integer({ min: 200, max: 500 }) }) },
  { weight: 5, arbitrary: fc.record({ game, corrected: fc.nat() }) },
  { weight: 8, arbitrary: fc.record({ toggled: fc.nat() }) },
  { weight: 4, arbitrary: fc.record({ pair: fc.shuffledSubarray(PLAYERS, { minLength: 2, maxLength: 2 }) }) },
  { weight: 1, arbitrary: fc.record({ erase: fc.constantFrom(...PLAYERS) }) },
);

/** The events of each step. Like the commands, it merges only into an open account, and unvoids no corrected game. */
function toEvents(steps) {
  const [states, merged] = [[], new Set()];
  const onPlayer = (type, playerId, data) => ({
    stream: `player-${playerId}`,
    type,
    data: { playerId, ...data },
  });
  const onGame = (number, event) => ({ stream: `game-${id(number)}`, ...event });
  function record({ seats, winner, ...terms }, corrects) {
    const facts = { players: { red: seats[0], green: seats[1] }, ...terms, ...(corrects && { corrects }) };
    return onGame(states.push('counts') - 1, winner ? gameWon(winner, [], facts) : gameDrawn(facts));
  }

  let position = 0;
  return steps
    .map(({ game, times = 1, corrected, toggled, pair, erase }) => {
      if (erase) return [onPlayer('PlayerErased', erase)];
      if (pair && merged.delete(pair[0])) return [onPlayer('PlayerUnmerged', pair[0])];
      if (pair)
        return merged.has(pair[1])
          ? []
          : (merged.add(pair[0]), [onPlayer('PlayerMerged', pair[0], { into: pair[1] })]);
      if ((corrected ?? toggled) === undefined) return Array.from({ length: times }, () => record(game));

      const number = (corrected ?? toggled) % states.length;
      if (states[number] === 'voided' && !game)
        return ((states[number] = 'counts'), [onGame(number, gameUnvoided())]);
      if (states[number] !== 'counts') return [];
      states[number] = game ? 'corrected' : 'voided';
      return [onGame(number, gameVoided('mistake')), ...(game ? [record(game, id(number))] : [])];
    })
    .map((events) => events.map((event) => ({ ...event, position: ++position, at: AT })));
}

it('every table, at every position, and the SQL views, equal a naive fold of the games that count', async () => {
  const database = await openDatabase([EVENT_STORE_SCHEMA, PLAYERS_SCHEMA, RANKINGS_SCHEMA]);
  const projection = new RankingsProjection({ register: () => undefined });
  const rankings = new Rankings(database);
  await database.query(`INSERT INTO checkpoints VALUES ('rankings', 0, 3, 0, 'live')`);

  async function tableOf(filter, position) {
    const latest = await rankings.latest();
    const entries = await rankings.ranked(latest, { ...ALL_TIME, ...filter }, { position });
    return entries.map(({ score, deviation, ...entry }) => entry);
  }
  async function writeViews() {
    const latest = await rankings.latest();
    return rankings.withTable(latest, ALL_TIME, (table) =>
      database.transaction((transaction) =>
        writeSlice(latest, (player) => table.figuresOf(player), transaction),
      ),
    );
  }
  async function expectViews(naive) {
    while ((await writeViews()) !== 'done');
    expect(
      await database.query(`SELECT player_id AS id, points, wins, draws, losses, streak, best_streak AS "bestStreak",
                                   rating_tenths AS "ratingTenths" FROM rated_players ORDER BY points DESC, id`),
    ).toEqual(naiveTable({ ...naive, ranked: naive.players }));
    expect(
      await database.query(
        `SELECT 'game-' || game_id AS stream, first_id AS "playerId" FROM rated_games ORDER BY sequence`,
      ),
    ).toEqual(
      naive.sides.filter(({ isFirst }) => isFirst).map(({ stream, playerId }) => ({ stream, playerId })),
    );
  }

  // Each run is a new generation, as after a rebuild, and finds the last run's copy and views in its way.
  let generation = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(step, { maxLength: 30, size: 'max' }),
      fc.infiniteStream(fc.integer({ min: 1, max: 5 })),
      async (steps, sizes) => {
        await database.query('UPDATE checkpoints SET generation = $1', [++generation]);
        const [byStep, log] = [toEvents(steps), []];

        for (const rest = [...byStep]; rest.length > 0;) {
          const batch = rest.splice(0, sizes.next().value).flat();
          await database.transaction((transaction) => projection.apply(batch, generation, transaction));
          log.push(...batch);
          const naive = recount(log);
          for (const filter of FILTERS) expect(await tableOf(filter)).toEqual(naiveTable(naive, filter));
          // One slice only, so that the next change may find a rewrite under way.
          await writeViews();
        }
        await expectViews(recount(log));

        const erasures = log.filter(({ type }) => type === 'PlayerErased');
        for (const { position } of byStep.flatMap((events) => events.slice(-2))) {
          const then = recount([...log.slice(0, position), ...erasures]);
          for (const filter of FILTERS)
            expect(await tableOf(filter, position)).toEqual(naiveTable(then, filter));
        }
      },
    ),
    { numRuns: sized(30, 400) },
  );
}, 600_000);
