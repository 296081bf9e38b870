import { describe, expect, it } from '@jest/globals';
import { BEGINNING, earlier } from './game.js';
import { gamesAsOf, Ledger } from './ledger.js';
import { membersTable } from './members-table.js';
import { recordOf } from './record.js';
import { Table } from './table.js';

const ALL_TIME = { sort: 'points', provisional: true };
const NOBODY = new Set();

/** It is played at the time of its position, unless it says otherwise. */
const result = (first, second, outcome = 'win', { corrects = null, ...terms } = {}) => ({
  kind: 'result',
  result: corrects,
  game: { first, second, outcome, board: '7x6x4', moves: 7, opening: 4, ...terms },
});
const merge = (player, into) => ({ kind: 'merge', player, into });
const times = (count, fact) => Array(count).fill(fact);

/** At the positions 1, 2, 3 and so on, and at ten times those times. */
function add(ledger, ...facts) {
  for (const { game, ...fact } of facts) {
    const position = (ledger.history.end?.position ?? 0) + 1;
    const played = game && { game: { position, place: position, playedAt: position, ...game } };
    ledger.history.add({ position, at: 10 * position, ...fact, ...played });
  }
  return ledger.fold();
}
const foldOf = (...facts) => add(new Ledger(), ...facts);
const positionsOf = (games) => games.map(({ position }) => position);

async function tableOf(games, filter) {
  const table = new Table({ ...ALL_TIME, ...filter });
  await table.count(games);
  return table;
}
const idsOf = async (table, erased = NOBODY) => (await table.ranked(erased)).map(({ id }) => id).join('');

describe('the history', () => {
  it('finds the last position that changed a ranking before a time', async () => {
    const { history } = await foldOf(
      result('a', 'b'),
      { kind: 'erase', player: 'c' },
      { kind: 'unrated', result: null },
      { kind: 'void', result: 2 },
      { kind: 'void', result: 1 },
      { kind: 'unrated', result: 1 },
    );

    expect([10, 11, 50, 51, 61].map((time) => history.positionBefore(time))).toEqual([0, 1, 1, 5, 6]);
  });

  it('dates no fact before the one that it follows, whatever its clock said', async () => {
    const { history } = await foldOf(
      ...[10, 10, 40, 20, 20, 20, 20].map((at) => ({ ...result('a', 'b'), at })),
    );

    expect([30, 41].map((time) => history.positionBefore(time))).toEqual([2, 7]);
  });

  it('knows who was suspended at each position', async () => {
    const { history } = await foldOf(
      result('a', 'b'),
      { kind: 'suspend', player: 'a' },
      { kind: 'reinstate', player: 'a' },
    );

    expect([1, 2, 3].map((position) => history.isSuspended('a', position))).toEqual([false, true, false]);
    expect(history.isSuspended('b', 2)).toBe(false);
  });

  it('follows merges to each account’s owner, and leaves out the erased', async () => {
    const { history } = await foldOf(merge('a', 'b'), merge('b', 'c'), { kind: 'erase', player: 'd' });

    expect([0, 1, 2].map((position) => [...history.ownersOf(['a', 'b', 'd'], position)])).toEqual([
      ['a', 'b'],
      ['b'],
      ['c'],
    ]);
  });

  it('names those whose games were changed after one position and up to another', async () => {
    const { history } = await foldOf(
      result('a', 'b'),
      { kind: 'void', result: 1 },
      merge('c', 'd'),
      result('e', 'f'),
    );
    const corrected = (before, after) => [...new Set(history.correctedBetween(before, after))].join('');

    expect([corrected(0, 1), corrected(1, 2), corrected(2, 3), corrected(3, 4)]).toEqual([
      '',
      'ab',
      'cd',
      '',
    ]);
  });

  it('finds the earliest game that was changed after one position and up to another', async () => {
    const { history } = await foldOf(
      result('a', 'b'),
      result('c', 'd'),
      result('e', 'f'),
      { kind: 'void', result: 3 },
      merge('d', 'g'),
      result('a', 'b', 'win', { playedAt: 0 }),
      merge('h', 'a'),
    );

    expect(
      [0, 1, 2, 3, 4, 5, 6].map((before) => history.earliestChange(before, before + 1)?.position),
    ).toEqual([1, 2, 3, 3, 2, 6, undefined]);
  });

  it('counts a correction in place of its original at once, and neither once it is unrated', async () => {
    const { history } = await foldOf(
      result('a', 'b'),
      result('a', 'b'),
      result('a', 'b', 'loss', { corrects: 1, playedAt: 1, place: 1 }),
      { kind: 'unrated', result: 3 },
    );

    expect([2, 3, 4].map((position) => positionsOf(history.counted(position, BEGINNING)))).toEqual([
      [1, 2],
      [3, 2],
      [2],
    ]);
  });

  it('gives a player each game once, however often an account was merged into theirs', async () => {
    const { history } = await foldOf(
      result('a', 'c'),
      merge('a', 'b'),
      { kind: 'unmerge', player: 'a' },
      merge('a', 'b'),
    );

    expect([1, 2, 3, 4].map((position) => history.gamesOf('b', position).length)).toEqual([0, 1, 0, 1]);
  });
});

it('takes the earlier of two points, or the only one', () => {
  const [one, other] = [
    { playedAt: 1, place: 2 },
    { playedAt: 2, place: 1 },
  ];

  expect([earlier(one, other), earlier(other, one), earlier(one), earlier(undefined, one)]).toEqual(
    times(4, one),
  );
});

describe('the fold', () => {
  it('is kept while nothing changes a game', async () => {
    const ledger = new Ledger();
    const snapshot = await add(ledger, result('a', 'b'));

    expect(await ledger.fold()).toBe(snapshot);
    expect((await add(ledger, { kind: 'suspend', player: 'a' })).games).toBe(snapshot.games);
    expect(await new Ledger().fold()).toMatchObject({ position: 0, games: { length: 0 } });
  });

  it('keeps its lineage only while games are added at its end', async () => {
    const ledger = new Ledger();
    const { games } = await add(ledger, result('a', 'b'));

    expect((await add(ledger, result('a', 'b'))).games.lineage).toBe(games.lineage);
    expect((await add(ledger, { kind: 'void', result: 2 })).games.lineage).not.toBe(games.lineage);
    expect([games.at(0).position, games.at(1), games.at(1000)]).toEqual([1, undefined, undefined]);
  });

  it('rates a game that has been voided since from its players’ ratings before it', async () => {
    const played = [result('a', 'b'), result('a', 'b')];
    const then = await gamesAsOf(2, await foldOf(...played, { kind: 'void', result: 2 }));
    const { games } = await foldOf(...played);

    for (const seat of ['first', 'second'])
      expect(then.rating(1, 'after', seat)).toEqual(games.rating(1, 'after', seat));
  });

  it('walks until it is told to stop', async () => {
    const { games } = await foldOf(...times(5, result('a', 'b')));
    const visited = [];

    await games.walk([1, 5], (_, index) => visited.push(index) < 2);

    expect(visited).toEqual([1, 2]);
  });

  it('gives up long work for an asker who has gone, after one stretch', async () => {
    const [gone, visited] = [AbortSignal.abort('gone'), []];
    const short = await foldOf(result('a', 'b'), result('a', 'b'), { kind: 'void', result: 1 });
    const { games, ...long } = await foldOf(...times(300, result('a', 'b')));
    const source = { ...long, foldUpTo: async () => games };

    await expect(games.walk([0, 300], (game) => visited.push(game), gone)).rejects.toBe('gone');
    await expect(gamesAsOf(2, short, gone)).rejects.toBe('gone');
    await expect(membersTable(['a'], ALL_TIME, source, gone)).rejects.toBe('gone');
    expect(visited).toHaveLength(250);
  });
});

describe('a table', () => {
  it('sorts by the figure that is asked for', async () => {
    const { games } = await foldOf(result('b', 'a'), ...times(4, result('c', 'd', 'draw')));
    const sorted = async (sort) => (await idsOf(await tableOf(games, { sort }))).indexOf('b');

    expect([await sorted('points'), await sorted('rating')]).toEqual([2, 0]);
  });

  it('leaves out provisional ratings if it is asked to', async () => {
    const { games } = await foldOf(result('a', 'b'), ...times(30, result('c', 'd', 'draw')));
    const table = await tableOf(games, { provisional: false });

    expect([await idsOf(table), table.size]).toEqual(['cd', 4]);
  });

  it('keeps bots and people apart', async () => {
    const { games, ...snapshot } = await foldOf(result('a', 'b'), result('x', 'y', 'win', { bots: true }));
    const source = { ...snapshot, foldUpTo: async () => games };

    for (const [players, ids] of [
      [undefined, 'ab'],
      ['people', 'ab'],
      ['bots', 'xy'],
    ]) {
      expect(await idsOf(await tableOf(games, { players }))).toBe(ids);
      expect(await idsOf(await membersTable('abxy', { ...ALL_TIME, players }, source))).toBe(ids);
    }
  });

  it('is sorted again only after a game or an erasure, and keeps the entries of those who have not played', async () => {
    const ledger = new Ledger();
    const table = await tableOf((await add(ledger, result('a', 'b'))).games);
    const before = await table.ranked(NOBODY);

    expect(await table.ranked(NOBODY)).toBe(before);
    await table.count((await add(ledger, result('b', 'c', 'draw'))).games);
    expect((await table.ranked(NOBODY))[0]).toBe(before[0]);
    expect(await idsOf(table)).toBe('abc');
    expect([await idsOf(table, new Set('b')), table.figuresOf('d')]).toEqual(['ac', undefined]);
  });
});

it('keeps a player’s record by seat, against everybody or one opponent', async () => {
  const { games } = await foldOf(
    result('a', 'b'),
    result('b', 'a', 'win', { moves: 10 }),
    result('c', 'a', 'draw', { moves: 40 }),
    result('b', 'c'),
  );

  expect(await recordOf(games, 'a')).toMatchObject({
    overall: { wins: 1, draws: 1, losses: 1 },
    first: { wins: 1, draws: 0, losses: 0 },
    second: { wins: 0, draws: 1, losses: 1 },
    meanLength: 19,
    lastPlayedAt: '1970-01-01T00:00:00.003Z',
  });
  expect(await recordOf(games, 'a', 'b')).toMatchObject({ overall: { wins: 1, draws: 0, losses: 1 } });
  expect(await recordOf(games, 'd')).toMatchObject({ meanLength: null, lastPlayedAt: null });
});
