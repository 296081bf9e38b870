import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { naiveTable, recount } from '../../../../test/support/recount.js';
import { gamesAsOf, Ledger } from './ledger.js';
import { membersTable } from './members-table.js';
import { Table } from './table.js';

const PLAYERS = ['a', 'b', 'c', 'd', 'e'];
const day = (number) => `2026-06-0${number}T00:00:00.000Z`;
const FILTERS = [{}, { board: '8x6x4' }, { from: day(2), to: day(4) }];

const pair = fc.shuffledSubarray(PLAYERS, { minLength: 2, maxLength: 2 });
const game = fc.record({
  seats: pair,
  outcome: fc.constantFrom('win', 'draw', 'loss'),
  columns: fc.constantFrom(7, 8),
  playedAt: fc.integer({ min: 1, max: 5 }).map(day),
});
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ game }) },
  fc.record({ toggled: fc.integer({ min: 1, max: 8 }) }),
  fc.record({ pair }),
);

/** Each step as the fold is told it, and as the recount is. A game is known by its position. */
function logOf(steps) {
  const [voided, merged, log] = [new Set(), new Set(), []];
  const add = (fact, event) => log.push({ fact: { position: log.length + 1, at: 0, ...fact }, ...event });

  function record({ seats: [first, second], outcome, columns, playedAt }, position) {
    const game = { position, place: position, playedAt: Date.parse(playedAt), first, second, outcome };
    const [players, winner] = [{ red: first, green: second }, { win: 'red', loss: 'green' }[outcome]];
    const data = { players, winner, playedAt, rated: true, columns, rows: 6, connect: 4 };
    add(
      { kind: 'result', result: null, game: { ...game, board: `${columns}x6x4` } },
      { type: winner ? 'GameWon' : 'GameDrawn', stream: position, data },
    );
  }
  function toggleVoid(result) {
    const isUndone = voided.delete(result) || !voided.add(result);
    add(
      { kind: isUndone ? 'unvoid' : 'void', result },
      { type: isUndone ? 'GameUnvoided' : 'GameVoided', stream: result },
    );
  }
  function toggleMerge([player, into]) {
    const data = { playerId: player, into };
    if (merged.delete(player)) add({ kind: 'unmerge', player }, { type: 'PlayerUnmerged', data });
    else if (!merged.has(into) && merged.add(player))
      add({ kind: 'merge', player, into }, { type: 'PlayerMerged', data });
  }

  for (const { game, toggled, pair } of steps)
    if (game) record(game, log.length + 1);
    else if (pair) toggleMerge(pair);
    else if (toggled <= log.length) toggleVoid(toggled);
  return log;
}

async function expectTables(log, { history, position, games }) {
  const naive = recount(log.slice(0, position));
  for (const filter of FILTERS) {
    const terms = { sort: 'points', provisional: true, ...filter };
    const whole = new Table(terms);
    await whole.count(games);
    const ofMembers = await membersTable(naive.players, terms, {
      history,
      position,
      foldUpTo: async () => games,
    });

    for (const table of [whole, ofMembers]) {
      const entries = await table.ranked(new Set());
      expect(entries.map(({ score, deviation, ...entry }) => entry)).toEqual(naiveTable(naive, filter));
    }
  }
}

/** Folds the log up to each of these positions in turn, and then back to each. */
async function expectFolds(log, positions) {
  const ledger = new Ledger();
  for (const [index, position] of positions.entries()) {
    for (const { fact } of log.slice(positions[index - 1], position)) ledger.history.add(fact);
    await expectTables(log, await ledger.fold());
  }
  const latest = await ledger.fold();
  for (const position of positions)
    await expectTables(log, { ...latest, position, games: await gamesAsOf(position, latest) });
}

it('equals a recount of the games that count, at every position, forwards and backwards', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(step, { minLength: 8, maxLength: 16 }),
      fc.integer({ min: 1, max: 3 }),
      (steps, every) => {
        const log = logOf(steps);
        return expectFolds(
          log,
          log.map(({ fact }) => fact.position).filter((position) => position % every === 0),
        );
      },
    ),
    { numRuns: 20 },
  );
});

it('does so across its stretches of 250 games', async () => {
  const games = fc.sample(game, 520).map((each) => ({ game: { ...each, playedAt: day(3) } }));
  const log = logOf([...games, { toggled: 501 }, { toggled: 260 }]);

  await expectFolds(log, [250, 251, 520, 521, 522]);
});
