import { expect, it } from '@jest/globals';
import { fixturesOf } from './schedule.js';
import { contestOf } from './table.js';

const OPENINGS = [[1], [2], [3], [4], [5]];
const CRASH = { name: 'syntax error', why: 'It is no Python.', errors: [] };

/** `judge` is given the names of a game's first and second player, and its opening. */
function contest(names, openings, judge) {
  const encounters = [...fixturesOf(names.length, openings)].map((fixture) => {
    const [one, other] = fixture.pair.map((program) => names[program]);
    const game = (first, second) => ({ moves: fixture.opening, ...judge(first, second, fixture.opening[0]) });
    return { ...fixture, games: [game(one, other), game(other, one)] };
  });
  expect(contestOf(names, encounters.toReversed())).toEqual(contestOf(names, encounters));
  return contestOf(names, encounters);
}

function byName(first, second, opening) {
  if ([first, second].includes('broken'))
    return { winner: first === 'broken' ? 'second' : 'first', fault: CRASH };
  return { winner: opening === 1 ? 'draw' : opening === 2 || first < second ? 'first' : 'second' };
}

it('gives every pair the same openings, one opening after another', () => {
  expect([...fixturesOf(3, [[4], [5]])].map(({ pair, opening }) => `${pair.join('-')} ${opening}`)).toEqual([
    '0-1 4',
    '1-2 4',
    '0-2 4',
    '0-1 5',
    '1-2 5',
    '0-2 5',
  ]);
});

it('numbers the fixtures in their order', () => {
  expect([...fixturesOf(2, OPENINGS)].map(({ index }) => index)).toEqual([0, 1, 2, 3, 4]);
});

it('counts each game from both sides, and ranks the best first', () => {
  const { standings, crossTable } = contest(['broken', 'b', 'a'], OPENINGS, byName);

  expect(standings).toMatchObject([
    {
      name: 'a',
      games: 20,
      wins: 17,
      draws: 2,
      losses: 1,
      score: 18,
      faults: { illegal: 0, timeout: 0, crash: 0 },
    },
    { name: 'b', games: 20, wins: 11, draws: 2, losses: 7, score: 12 },
    {
      name: 'broken',
      games: 20,
      wins: 0,
      draws: 0,
      losses: 20,
      score: 0,
      faults: { illegal: 0, timeout: 0, crash: 20 },
    },
  ]);
  expect(crossTable).toEqual([
    [null, 8, 10],
    [2, null, 10],
    [0, 0, null],
  ]);
});

it('lets a broken program neither move nor blur the others’ ratings', () => {
  const [alone, beside] = [
    ['a', 'b', 'c'],
    ['a', 'b', 'c', 'broken'],
  ].map((names) => contest(names, OPENINGS, byName).standings[0]);

  expect(Math.abs(beside.elo - alone.elo)).toBeLessThan(10);
  expect(beside.eloHigh - beside.eloLow).toBeLessThan(alone.eloHigh - alone.eloLow);
});

it('grows no surer from the same two games again and again', () => {
  const [once, often] = [1, 10].map((times) => contest(['a', 'b'], Array(times).fill([3]), byName));

  expect(often).toMatchObject({
    repeats: 18,
    standings: [{ wins: 20, eloLow: once.standings[0].eloLow }, {}],
  });
});

it('rates every game of a repeated opening, if the games ever differed', () => {
  let games = 0;
  const varied = () => ({ winner: 'draw', moves: [3, games++ < 5 ? 1 : 2] });

  expect(contest(['a', 'b'], Array(3).fill([3]), varied).repeats).toBe(0);
});

it('takes no game for a repeat of another pair’s, or of another opening’s', () => {
  expect(contest(['a', 'b', 'c'], [[3], [4]], () => ({ winner: 'draw', moves: [] })).repeats).toBe(0);
});

const encounter = (pair, winners, opening = []) => ({
  index: 0,
  pair,
  opening,
  games: winners.map((winner) => ({ moves: opening, winner })),
});
const [WON, LEVEL] = [
  ['first', 'second'],
  ['draw', 'draw'],
];
const namesIn = (names, ...played) => contestOf(names, played).standings.map(({ name }) => name);

it('ranks by the share of points, however many games each has played', () => {
  const played = [[1], [2], [3]].map((opening) => encounter([0, 1], LEVEL, opening));

  expect(namesIn(['a', 'b', 'c'], ...played, encounter([1, 2], ['second', 'first']))).toEqual([
    'c',
    'a',
    'b',
  ]);
});

it('ranks equal shares by rating', () => {
  const played = [encounter([0, 1], LEVEL), encounter([1, 2], WON), encounter([2, 3], LEVEL)];

  expect(namesIn(['a', 'b', 'c', 'd'], ...played)).toEqual(['b', 'a', 'd', 'c']);
  expect(
    namesIn(
      ['d', 'c', 'b', 'a'],
      encounter([0, 1], LEVEL),
      encounter([1, 2], ['second', 'first']),
      encounter([2, 3], LEVEL),
    ),
  ).toEqual(['b', 'a', 'd', 'c']);
});

it('rates the earliest of the encounters that repeat their moves, whichever ends first', () => {
  const [earlier, later] = [encounter([0, 1], WON), { ...encounter([0, 1], LEVEL), index: 1 }];

  expect(contestOf(['a', 'b'], [later, earlier]).standings[0].elo).toBeGreaterThan(0);
});

it.each(['illegal move', 'timeout', 'crash'])(
  'takes a program for broken if half of its games end in %s',
  (name) => {
    const judge = (first) =>
      first === 'broken' ? { winner: 'second', fault: { name } } : { winner: 'draw' };

    expect(contest(['a', 'b', 'broken'], OPENINGS, judge).standings.map(({ elo }) => elo)).toEqual([
      0,
      0,
      expect.any(Number),
    ]);
  },
);

it('sets 0 at the average of all, unless two programs work', () => {
  const [winner, broken] = contest(['a', 'broken'], OPENINGS, byName).standings;

  expect(winner.elo).toBe(-broken.elo);
});

it('lists a program that has not played last', () => {
  const games = Array(2).fill({ moves: [], winner: 'draw' });

  expect(
    contestOf(['late', 'a', 'b'], [{ index: 0, pair: [1, 2], opening: [], games }]).standings.at(-1),
  ).toMatchObject({ name: 'late', games: 0 });
});
