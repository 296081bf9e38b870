import { beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { rebuilt, verified } from '../support/admin.js';
import { fromRoot } from '../support/processes.js';
import { countsOf, ratingAfter, recount } from '../support/recount.js';
import { startSeason } from '../support/season.js';
import { allPages, refusal } from '../support/service.js';
import { sized } from '../support/sized.js';

let service, anyone, players, naive;

beforeAll(async () => {
  const season = await startSeason();
  ({ service, players } = season);
  ({ anyone } = service);
  naive = recount(season.events);
}, 120_000);

const tenth = (figure) => Math.round(figure * 10) / 10;
const nameOf = (id) => (players.indexOf(id) < 3 ? null : `Seed ${id.slice(-17)}`);
const refOf = (id) => ({ id, name: nameOf(id) });
const tallyOf = (sides) =>
  (({ wins, draws, losses }) => ({ played: sides.length, wins, draws, losses }))(countsOf(sides));
const meanLength = (sides) =>
  sides.length ? expect.closeTo(sides.reduce((sum, { moves }) => sum + moves, 0) / sides.length, 9) : null;

const isIn =
  ({ board, from, to }) =>
  (side) =>
    (!board || side.board === board) && (!from || side.at >= from) && (!to || side.at < to);

function expectedRanking({ sort = 'points', ...filter } = {}) {
  const standings = naive.ranked.flatMap((id) => {
    const sides = naive.sidesOf(id).filter(isIn(filter));
    const [{ rating, rd }, counts] = [
      ratingAfter(naive.sidesOf(id).filter(isIn({ to: filter.to }))),
      countsOf(sides),
    ];
    const figures = {
      ...counts,
      played: sides.length,
      winRate: counts.wins / sides.length,
      rating: tenth(rating),
      ratingDeviation: tenth(rd),
      provisional: rd > 110,
    };
    return sides.length > 0 ? { player: refOf(id), ...figures } : [];
  });
  return standings
    .map((standing) => ({
      rank: 1 + standings.filter((other) => other[sort] > standing[sort]).length,
      ...standing,
    }))
    .sort((a, b) => a.rank - b.rank);
}

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const time = fc.nat(13 * 24).map((hour) => new Date(Date.UTC(2026, 2, 1, hour)).toISOString());
const filter = fc.oneof(
  fc.constant({}),
  fc.record({ board: maybe(fc.constantFrom('2x1x2', '7x6x4')), from: maybe(time), to: maybe(time) }),
);
const request = fc
  .tuple(filter, fc.constantFrom('points', 'wins', 'rating'))
  .map(([rest, sort]) => ({ ...rest, sort }));

describe('a ranking, by any figure and for any board and period,', () => {
  it('equals a naive recount, on pages of any size', async () => {
    await fc.assert(
      fc.asyncProperty(request, fc.integer({ min: 3, max: 70 }), async (asked, limit) => {
        const expected = expectedRanking(asked);

        expect((await allPages((page) => anyone.ranking({ ...asked, ...page }), limit)).flat()).toEqual(
          expected,
        );
        expect((await anyone.ranking({ ...asked, limit })).total).toBe(expected.length);
      }),
      { numRuns: sized(15, 40) },
    );
  });

  it('has a full page around any player, and goes on from there', async () => {
    await fc.assert(
      fc.asyncProperty(request, fc.nat(59), fc.integer({ min: 1, max: 12 }), async (asked, player, limit) => {
        const expected = expectedRanking(asked);
        const place = expected.findIndex((standing) => standing.player.id === players[player]);
        const start = Math.max(0, Math.min(place - Math.floor((limit - 1) / 2), expected.length - limit));
        const query = { ...asked, around: players[player], limit };

        const { items, next, total } = await anyone.ranking(query);

        expect([items, total]).toEqual([
          place < 0 ? [] : expected.slice(start, start + limit),
          expected.length,
        ]);
        const following = next ? (await anyone.ranking({ ...query, cursor: next })).items : [];
        expect(following).toEqual(place < 0 ? [] : expected.slice(start + limit, start + 2 * limit));
      }),
      { numRuns: sized(30, 80) },
    );
  });
});

it('a report equals a naive recount, with no day missing', async () => {
  const countsOfGames = (sides) => {
    const firsts = sides.filter(({ isFirst }) => isFirst);
    const { played, wins, draws, losses } = tallyOf(firsts);
    return {
      games: played,
      firstPlayerWins: wins,
      secondPlayerWins: losses,
      draws,
      meanLength: meanLength(firsts),
    };
  };

  for (const board of [undefined, '2x2x2']) {
    const period = { board, from: '2026-03-02T12:00:00.000Z', to: '2026-03-15' };
    const sides = naive.players.flatMap(naive.sidesOf).filter(isIn(period));
    const dates = Array.from({ length: 13 }, (_, day) => `2026-03-${String(day + 2).padStart(2, '0')}`);
    const columns = [...new Set(sides.flatMap(({ opening }) => opening ?? []))].sort();

    expect(await anyone.report(period)).toEqual({
      days: dates.map((date) => {
        const ofDay = sides.filter(({ at }) => at.startsWith(date));
        return {
          date,
          activePlayers: new Set(ofDay.map(({ playerId }) => playerId)).size,
          ...countsOfGames(ofDay),
        };
      }),
      openings: columns.map((column) => ({
        column,
        ...countsOfGames(sides.filter(({ opening }) => opening === column)),
      })),
    });
  }
  expect((await anyone.report()).days[0].date).toBe('2026-03-01');
});

describe('a player', () => {
  it('has statistics, a rating history and a record against each opponent', async () => {
    for (const id of players.slice(3, 13)) {
      const sides = naive.sidesOf(id);
      const { opponentId } = sides[0];
      const meetings = sides.filter((side) => side.opponentId === opponentId);

      expect(await anyone.playerStats(nameOf(id))).toEqual({
        ...expectedRanking().find(({ player }) => player.id === id),
        asFirst: tallyOf(sides.filter(({ isFirst }) => isFirst)),
        asSecond: tallyOf(sides.filter(({ isFirst }) => !isFirst)),
        meanLength: meanLength(sides),
        lastPlayedAt: sides.at(-1).at,
      });
      expect((await allPages((page) => anyone.ratings(id, page), 3)).flat()).toEqual(
        sides.map(({ stream, at, opponentId, outcome }, game) => {
          const { rating, rd } = ratingAfter(sides.slice(0, game + 1));
          return {
            gameId: stream.slice(5),
            at,
            opponent: refOf(opponentId),
            outcome,
            rating: tenth(rating),
            ratingDeviation: tenth(rd),
          };
        }),
      );
      expect(await anyone.headToHead(id, opponentId)).toEqual({
        player: refOf(id),
        opponent: refOf(opponentId),
        ...tallyOf(meetings),
        lastPlayedAt: meetings.at(-1).at,
      });
    }
  });

  it('who has not played has a newcomer’s figures, and no rank', async () => {
    const { id } = await service.register();

    expect(await anyone.playerStats(id)).toMatchObject({
      rank: null,
      played: 0,
      winRate: 0,
      rating: 1500,
      ratingDeviation: 350,
      provisional: true,
      meanLength: null,
      lastPlayedAt: null,
    });
    expect(await anyone.ratings(id)).toEqual({ items: [], next: null });

    await service.admin.suspend(id);
    expect(await anyone.playerStats(id)).toMatchObject({ rank: null, suspended: true });
  });

  it('who is erased or unknown has no figures', async () => {
    const reads = [
      anyone.playerStats(players[0]),
      anyone.ratings(players[0]),
      anyone.headToHead(players[5], 'Nobody'),
      anyone.ranking({ around: 'Nobody' }),
    ];

    expect(await Promise.all(reads.map(refusal))).toEqual(Array(4).fill('404 player-not-found'));
  });
});

it('forgives the spelling of a board, and refuses what is none', async () => {
  expect(await anyone.ranking({ board: ' 7 X 06×4', sort: 'Wins' })).toEqual(
    await anyone.ranking({ board: '7x6x4', sort: 'wins' }),
  );
  for (const asked of [{ board: '7x6' }, { sort: 'name' }, { dialect: 'tab' }])
    expect(await refusal(anyone.ranking(asked))).toBe('400 invalid-request');
});

it('refuses a cursor from another sort', async () => {
  const { next: cursor } = await anyone.ranking({ sort: 'rating', limit: 1 });

  expect(await refusal(anyone.ranking({ cursor }))).toBe('400 invalid-request');
});

it('a rebuild gives the same numbers, which verify', async () => {
  await rebuilt(service.admin, 'rankings');

  expect((await anyone.ranking({ sort: 'rating', limit: 100 })).items).toEqual(
    expectedRanking({ sort: 'rating' }),
  );
  expect((await verified(service.admin)).findings).toEqual([]);
});

describe('the reporting views', () => {
  const manual = readFileSync(fromRoot('docs/dashboards.md'), 'utf8');

  /** As a role with just the grants that the manual gives. */
  async function asDashboard(work) {
    const role = `dashboard_${randomUUID().slice(0, 8)}`;
    const grants = /```sql\n(CREATE ROLE.*?)```/s.exec(manual)[1].replaceAll('dashboard', role);
    let outcome;
    service = await service.restart(async ({ database }) => {
      await database.query(`${grants}; SET ROLE ${role}`);
      outcome = work(database);
      await Promise.allSettled([outcome]);
      await database.query(`RESET ROLE; DROP OWNED BY ${role}; DROP ROLE ${role}`);
    });
    return outcome;
  }

  it('agree with the API', async () => {
    const [{ days }, { items: history }] = [
      await anyone.report({ to: '2026-03-13' }),
      await anyone.ratings(players[5]),
    ];

    await asDashboard(async (database) => {
      expect(
        await database.query(`
          SELECT rank, json_build_object('id', player_id, 'name', name) AS player, points, played, wins, draws, losses,
                 win_rate AS "winRate", streak, best_streak AS "bestStreak", rating::float8,
                 rating_deviation::float8 AS "ratingDeviation", provisional
            FROM reporting.standings ORDER BY rank, player_id`),
      ).toEqual(expectedRanking());
      expect(
        await database.query(`
          SELECT day::text AS date, games, active_players AS "activePlayers", first_player_wins AS "firstPlayerWins",
                 second_player_wins AS "secondPlayerWins", draws, mean_length AS "meanLength"
            FROM reporting.days WHERE day < '2026-03-13' ORDER BY day`),
      ).toEqual(days);
      expect(
        await database.query(
          `SELECT game_id, first_player_name, second_player_id, winner, moves FROM reporting.results WHERE first_player_id = $1 ORDER BY finished_at`,
          [players[5]],
        ),
      ).toEqual(
        naive
          .sidesOf(players[5])
          .filter(({ isFirst }) => isFirst)
          .map(({ stream, opponentId, outcome, moves }) => ({
            game_id: stream.slice(5),
            first_player_name: nameOf(players[5]),
            second_player_id: opponentId,
            winner: { win: 'first', draw: null, loss: 'second' }[outcome],
            moves,
          })),
      );
      expect(
        await database.query('SELECT name, status FROM reporting.players WHERE player_id = $1', [players[0]]),
      ).toEqual([{ name: null, status: 'erased' }]);
      expect(
        await database.query(
          `SELECT outcome, rating::float8 FROM reporting.player_results WHERE player_id = $1 ORDER BY sequence`,
          [players[5]],
        ),
      ).toEqual(history.map(({ outcome, rating }) => ({ outcome, rating })));
    });
  });

  it('have the columns that the manual lists, and their role can reach nothing else', async () => {
    const listed = [...manual.matchAll(/^\| `reporting\.(\w+)` .*\|(.*)\|$/gm)].map(([, view, columns]) => [
      view,
      [...columns.matchAll(/`(\w+)`/g)].map(([, name]) => name),
    ]);
    const twins = listed
      .filter(([view]) => manual.includes(`\`bot_${view}\``))
      .map(([view, columns]) => [`bot_${view}`, columns]);

    await asDashboard(async (database) => {
      const visible = await database.query(`
        SELECT table_name, json_agg(column_name ORDER BY ordinal_position) AS names FROM information_schema.columns
         WHERE table_schema IN ('public', 'reporting') GROUP BY table_schema, table_name`);

      expect(visible.map(({ table_name, names }) => [table_name, names]).sort()).toEqual(
        [...listed, ...twins].sort(),
      );
      await expect(database.query('SELECT token_hash FROM public.players')).rejects.toThrow(
        'permission denied',
      );
      await expect(database.query(`UPDATE reporting.players SET name = 'x'`)).rejects.toThrow(
        'permission denied',
      );
    });
  });
});
