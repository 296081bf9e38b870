import { describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN } from '#principal';
import { fromRoot } from '../../../../test/support/processes.js';
import { seededRandom } from '../../../../test/support/seed-games.js';
import {
  advance,
  higherSeedWins,
  open,
  playOut,
  playRound,
  running,
  scored,
  set,
  then,
} from '../../../../test/support/tournament.js';
import { enter, withdraw } from './entries.js';
import { standingsOf } from './standings.js';

const POINTS = { '+': 1, '=': 0.5, '-': 0 };

/**
 * From a cross-table: a row for each player, and for each round the result, the side and the opponent, like `+W9`. The side
 * `F` is a forfeit, `BYE` a bye, and `--` an absence.
 */
function fromCrossTable(format, rows) {
  const pairings = rows[0].map((_, round) =>
    rows.flatMap((cells, index) => {
      const [first, [sign, side, ...digits]] = [`p${index + 1}`, cells[round]];
      const [second, points] = [`p${digits.join('')}`, POINTS[sign]];
      if (cells[round].endsWith('BYE'))
        return { first, second: null, games: [], result: { score: [points, 0], forfeit: false } };
      const isListedHere = side === 'W' || (side === 'F' && sign === '+');
      return isListedHere
        ? { first, second, games: [], result: { score: [points, 1 - points], forfeit: side === 'F' } }
        : [];
    }),
  );
  return { ...open(rows.length, { format }), status: 'finished', rounds: pairings.length, pairings };
}

const drawn = (format, text) =>
  fromCrossTable(
    format,
    text
      .trim()
      .split('\n')
      .map((line) => line.trim().split(/ +/)),
  );
const tableOf = (cup, ...figures) =>
  standingsOf(cup).map((row) => [row.rank, row.playerId, ...figures.map((figure) => row[figure])].join(' '));
const decidersOf = (cup) => standingsOf(cup).map(({ decidedBy }) => decidedBy);

it('an open tournament lists its entries, all level', () => {
  const nothing = {
    score: 0,
    played: 0,
    wins: 0,
    draws: 0,
    losses: 0,
    buchholzCut1: 0,
    buchholz: 0,
    sonnebornBerger: 0,
    withdrawn: false,
    decidedBy: null,
  };

  expect(standingsOf(open(2))).toEqual([
    { rank: 1, playerId: 'p1', ...nothing },
    { rank: 1, playerId: 'p2', ...nothing },
  ]);
});

describe('a Swiss', () => {
  const figures = ['score', 'buchholzCut1', 'buchholz', 'sonnebornBerger'];

  it('breaks ties by Buchholz cut 1, Buchholz and Sonneborn-Berger', () => {
    const cup = drawn(
      'swiss',
      `
      +W4 -B2 +W5
      +W5 +W1 -B3
      +W6 -B4 +W2
      -B1 +W3 +W6
      -B2 +W6 -B1
      -B3 -B5 -B4`,
    );

    expect(tableOf(cup, ...figures)).toEqual([
      '1 p1 2 4 5 3',
      '1 p2 2 4 5 3',
      '3 p3 2 4 4 2',
      '3 p4 2 4 4 2',
      '5 p5 1 4 4 0',
      '6 p6 0 4 5 0',
    ]);
  });

  it('takes those in that order, and shares a rank only where all are level', () => {
    const below = seededRandom(1);
    const draws = () =>
      [
        [1, 0],
        [0, 1],
        [0.5, 0.5],
      ][below(3)];
    const rows = standingsOf(playOut(running(40, { rounds: 4 }), draws));
    const decider = (one, other) => figures.find((figure) => one[figure] !== other[figure]);
    const isAbove = (one, other) => one[decider(one, other)] > other[decider(one, other)];

    expect(rows.map(({ rank }) => rank)).toEqual(
      rows.map((row) => 1 + rows.filter((other) => isAbove(other, row)).length),
    );
    expect(rows.slice(1).map((row, index) => decider(row, rows[index]))).toEqual(
      expect.arrayContaining(figures),
    );
    expect(rows.map(({ decidedBy }) => decidedBy)).toEqual(
      rows.map(
        (row, index) => (rows[index + 1]?.score === row.score && decider(row, rows[index + 1])) || null,
      ),
    );
  });

  it('cuts first a round that a player missed, or asked to sit out', () => {
    const cup = drawn(
      'swiss',
      `
      +W2  =BYE
      -B1  -B3
      --   +W2`,
    );

    expect(tableOf(cup, ...figures)).toEqual(['1 p1 1.5 0 1 0.5', '2 p3 1 0 1 0', '3 p2 0 1.5 2.5 0']);
  });

  const UNPLAYED = `
    +W2  +F3  =W4
    -B1  +BYE +BYE
    +W4  -F1  --
    -B3  --   =B1`;

  it('holds the dummy of an unplayed round to the opponent’s score for a forfeit, and else to half the rounds', () => {
    // For others, p3 has 1 + 0 + 0.5, and p4 only 0.5, as they came back. So p1 has 2 + 1.5 + 0.5, and p2 2.5 + 1.5 + 1.5.
    expect(tableOf(drawn('swiss', UNPLAYED), ...figures)).toEqual([
      '1 p1 2.5 3.5 4 3.75',
      '2 p2 2 4 5.5 3',
      '3 p3 1 1.5 2.5 0.5',
      '4 p4 0.5 4 4.5 1.25',
    ]);
  });

  it('counts for opponents a lost forfeit as no points, also at the end, and so an absence before it', () => {
    const cup = drawn(
      'swiss',
      `
      +W2  +W3  +BYE
      -B1  --   -F3
      +BYE -B1  +F2`,
    );

    expect(tableOf(cup, 'buchholz')).toEqual(['1 p1 3.5', '2 p3 4.5', '3 p2 3']);
  });

  it('takes half of the rounds that were paired, and of their games', () => {
    const cup = then(running(3, { gamesPerPairing: 2, rounds: 3 }), set(1, [2, 0]));

    expect(tableOf(cup, 'score', 'buchholz')).toEqual(['1 p3 2 1', '2 p1 2 0', '3 p2 0 2']);
  });

  const tieBreaksOf = (cup) =>
    Object.fromEntries(
      standingsOf(cup).map((row) => [row.playerId, figures.slice(1).map((one) => row[one])]),
    );

  it('changes no tie-break by pairing a round, with its bye and its absences', () => {
    const before = then(
      playRound(running(6, { rounds: 4 })),
      set(4, [1, 0]),
      set(5, [0.5, 0.5]),
      set(6, [0, 1], true),
      (cup) => withdraw(cup, ADMIN, 'p1'),
    );
    const paired = then(before, advance);

    expect(paired.pairings[2].at(-1).second).toBe(null);
    expect(tieBreaksOf(paired)).toEqual(tieBreaksOf(before));
    expect(tieBreaksOf({ ...paired, status: 'cancelled' })).toEqual(tieBreaksOf(before));
  });

  it.each([false, true])(
    'changes none by a game of a pairing that is still in play (forfeit: %s)',
    (forfeit) => {
      const before = then(
        playRound(running(4, { gamesPerPairing: 2 }), () => [1.5, 0.5]),
        set(3, [2, 0]),
      );

      expect(tieBreaksOf(then(before, scored(4, 0, [1, 0], { forfeit })))).toEqual(tieBreaksOf(before));
    },
  );

  it('in edition 1, gives the dummy one’s own score, and counts a last forfeit as a draw for opponents', () => {
    const cup = { ...drawn('swiss', UNPLAYED), rulesEdition: 1 };

    // For others, p3 has 1 + 0.5 + 0.5, and p4 only 0.5, as they came back. An absence is cut before a lower figure.
    expect(tableOf(cup, ...figures)).toEqual([
      '1 p1 2.5 4.5 5 4.75',
      '2 p2 2 4.5 6.5 4',
      '3 p3 1 1.5 2.5 0.5',
      '4 p4 0.5 4.5 5 1.25',
    ]);
  });

  it.each([
    [1, 2],
    [2, 1],
  ])('counts games, and not byes or what is under way, in edition %i', (rulesEdition, dummy) => {
    const cup = then(
      running(5, { gamesPerPairing: 2, rulesEdition }),
      scored(1, 0, [1, 0]),
      scored(1, 1, [0.5, 0.5]),
    );

    expect(tableOf(cup, 'score', 'played', 'wins', 'draws', 'losses', 'buchholz')).toEqual([
      `1 p5 2 0 0 0 0 ${dummy}`,
      '2 p1 1.5 2 1 1 0 0.5',
      '3 p3 0.5 2 0 1 1 1.5',
      '4 p2 0 0 0 0 0 0',
      '4 p4 0 0 0 0 0 0',
    ]);
  });

  it('takes the games of a result that was set to be as decisive as can be', () => {
    const cup = then(running(4, { gamesPerPairing: 2 }), set(1, [1, 1]), set(2, [0.5, 1.5]));

    expect(tableOf(cup, 'wins', 'draws', 'losses')).toEqual([
      '1 p2 1 1 0',
      '2 p1 1 0 1',
      '2 p3 1 0 1',
      '4 p4 0 1 1',
    ]);
  });
});

describe('a round robin', () => {
  it('goes by the direct encounter again among those whom it has left level', () => {
    const beat = { p1: 'p2 p3', p2: 'p4 p5', p3: 'p2 p6', p4: 'p1 p3 p5', p5: 'p1 p3', p6: 'p1 p2 p4 p5' };
    const cup = playOut(running(6, { format: 'round-robin' }), ({ first, second }) =>
      beat[first].includes(second) ? [1, 0] : [0, 1],
    );

    // p1, p2, p3 and p5 have two points. Among themselves p1 and p5 have two, and p2 and p3 one.
    expect(tableOf(cup, 'score')).toEqual(['1 p6 4', '2 p4 3', '3 p5 2', '4 p1 2', '5 p3 2', '6 p2 2']);
  });

  it('counts a forfeit like a game, and one loss for each who stayed away', () => {
    const cup = then(running(4, { format: 'round-robin' }), set(1, [1, 0], true), set(2, [0, 0], true));

    expect(tableOf(cup, 'score', 'played', 'wins', 'losses', 'buchholz')).toEqual([
      '1 p1 1 1 1 0 0',
      '2 p2 0 1 0 1 0',
      '2 p3 0 1 0 1 0',
      '2 p4 0 1 0 1 1',
    ]);
  });

  it('breaks ties by the direct encounter before Sonneborn-Berger', () => {
    const cup = drawn(
      'round-robin',
      `
      -W4 +W2 +B3
      +W3 -B1 +W4
      -B2 +B4 -W1
      +B1 -W3 -B2`,
    );

    expect(tableOf(cup, 'score', 'sonnebornBerger')).toEqual([
      '1 p1 2 3',
      '2 p2 2 2',
      '3 p3 1 1',
      '4 p4 1 2',
    ]);
    expect(decidersOf(cup)).toEqual(['directEncounter', null, 'directEncounter', null]);
  });

  it('waits with the direct encounter until their pairing is over', () => {
    const begun = running(4, { format: 'round-robin', gamesPerPairing: 2 });
    const second = then(begun, set(1, [0.5, 1.5]), set(2, [1.5, 0.5]), advance);
    const [, leader, next] = standingsOf(then(second, set(3, [2, 0]), scored(4, 0, [1, 0])));

    expect([leader, next]).toMatchObject([
      { playerId: 'p1', score: 1.5, decidedBy: 'sonnebornBerger' },
      { playerId: 'p2', score: 1.5 },
    ]);
  });

  it('goes by the score before Sonneborn-Berger', () => {
    expect(tableOf(then(running(4, { format: 'round-robin' }), set(1, [0, 1]), set(2, [0.5, 0.5])))).toEqual([
      '1 p4',
      '2 p2',
      '2 p3',
      '4 p1',
    ]);
  });

  it('then by wins', () => {
    const cup = drawn(
      'round-robin',
      `
      =W4 =W2 =B3
      +W3 =B1 -W4
      -B2 +B4 =W1
      =B1 -W3 +B2`,
    );

    expect(tableOf(cup, 'score', 'sonnebornBerger', 'wins')).toEqual([
      '1 p2 1.5 2.25 1',
      '1 p3 1.5 2.25 1',
      '1 p4 1.5 2.25 1',
      '4 p1 1.5 2.25 0',
    ]);
    expect(decidersOf(cup)).toEqual([null, null, 'wins', null]);
  });

  it('leaves out the direct encounter until all who are level have met, and gives a bye nothing', () => {
    const cup = playRound(playRound(running(5, { format: 'round-robin' })));

    expect(tableOf(cup, 'score', 'sonnebornBerger')).toEqual([
      '1 p1 1 1',
      '1 p2 1 1',
      '1 p5 1 1',
      '4 p3 1 0',
      '5 p4 0 0',
    ]);
  });
});

describe('a player who leaves a round robin', () => {
  const figures = ['score', 'played', 'wins', 'losses', 'sonnebornBerger'];
  const leave = (cup) => withdraw(cup, ADMIN, 'p1');

  /** The higher seed always wins, and p1 leaves between two rounds. */
  function leftAfter(rounds, count, terms) {
    let cup = running(count, { format: 'round-robin', ...terms });
    const scoreOf = (pairing) => higherSeedWins(pairing).map((points) => points * cup.terms.gamesPerPairing);
    for (let round = 1; round < rounds; round++) cup = playRound(cup, scoreOf);
    const games = cup.pairings.at(-1).filter(({ second }) => second);
    return then(cup, ...games.map((pairing) => set(pairing.id, scoreOf(pairing))), leave);
  }
  const rankOf = (cup) => standingsOf(cup).find(({ playerId }) => playerId === 'p1').rank;

  it('with under half of their games played counts for nobody else, and is listed last', () => {
    const cup = playOut(leftAfter(1, 4), higherSeedWins);

    expect(tableOf(cup, ...figures, 'withdrawn')).toEqual([
      '1 p2 2 2 2 0 1 false',
      '2 p3 1 2 1 1 0 false',
      '3 p4 0 2 0 2 0 false',
      '4 p1 1 3 1 2 0 true',
    ]);
  });

  it('is below those with the same score by no tie-break', () => {
    const cup = then(running(2, { format: 'round-robin' }), set(1, [0, 1], true), leave);

    expect([tableOf(cup, 'score'), decidersOf(cup)]).toEqual([
      ['1 p2 0', '2 p1 0'],
      [null, null],
    ]);
  });

  it.each([
    [2, 6, 1, 6],
    [3, 6, 1, 1],
    [2, 5, 1, 5],
    [3, 5, 1, 1],
    [2, 6, 2, 6],
    [3, 6, 2, 1],
  ])(
    'after %i rounds, of %i players and %i games a pairing, has rank %i at once: a bye is no game, and games to come are',
    (rounds, count, gamesPerPairing, rank) => {
      expect(rankOf(leftAfter(rounds, count, { gamesPerPairing }))).toBe(rank);
    },
  );

  it('has not played a game that they won by forfeit', () => {
    expect(rankOf(then(leftAfter(3, 6), set(1, [1, 0], true)))).toBe(6);
  });

  it('is measured by the rounds that were held, if it is finished early', () => {
    expect(rankOf({ ...leftAfter(2, 6), status: 'finished' })).toBe(1);
  });

  it('counts again, with their forfeits, once they are entered again', () => {
    const cup = then(playRound(leftAfter(1, 4)), (now) => enter(now, ADMIN, ['p1']));

    expect(tableOf(cup, 'score', 'played')).toEqual(['1 p2 2 2', '2 p1 1 2', '3 p3 0 1', '3 p4 0 1']);
  });

  it('always counts in edition 1', () => {
    expect(rankOf(leftAfter(2, 6, { rulesEdition: 1 }))).toBe(1);
  });
});

describe('a knockout', () => {
  it('in edition 1 keeps out who was not paired again, whatever becomes of the result', () => {
    const cup = then(
      playRound(running(4, { format: 'knockout', rulesEdition: 1 }), higherSeedWins),
      set(1, [0, 1]),
    );

    expect(tableOf(cup)).toEqual(['1 p1', '1 p2', '3 p3', '3 p4']);
  });

  it('ranks by how far each has come', () => {
    const begun = running(5, { format: 'knockout' });

    expect(tableOf(begun)).toEqual(['1 p1', '1 p2', '1 p3', '1 p4', '1 p5']);
    expect(tableOf(then(begun, set(2, [0, 1])))).toEqual(['1 p1', '1 p2', '1 p3', '1 p5', '5 p4']);
    expect(tableOf(playOut(begun, higherSeedWins))).toEqual(['1 p1', '2 p2', '3 p3', '3 p4', '5 p5']);
  });
});

const COLUMNS = {
  points: 'score',
  buchholz: 'buchholz',
  buchholz_cut1: 'buchholzCut1',
  sonneborn_berger: 'sonnebornBerger',
  wins: 'wins',
};

const folders = [
  [1, fromRoot('test/cross-tables')],
  [1, process.env.OUTSIDE_TOURNAMENTS],
  [2, process.env.OUTSIDE_TOURNAMENTS_2026],
].filter(([, folder]) => folder);

it.each(folders.flatMap(([edition, folder]) => readdirSync(folder).map((file) => [file, edition, folder])))(
  'each figure in %s is reproduced in edition %i',
  (file, rulesEdition, folder) => {
    const rows = parse(readFileSync(join(folder, file)), { columns: true });
    const rounds = rows.map((row) =>
      Object.keys(row).flatMap((column) => (/^r\d+$/.test(column) ? row[column] : [])),
    );
    const standings = standingsOf({
      ...fromCrossTable(file.includes('round-robin') ? 'round-robin' : 'swiss', rounds),
      rulesEdition,
    });
    const published = rows.flatMap((row) =>
      Object.keys(COLUMNS)
        .filter((column) => row[column])
        .map((column) => [row.player, column, Number(row[column])]),
    );

    expect(published.length).toBeGreaterThan(rows.length);
    expect(
      published.map(([player, column]) => [
        player,
        column,
        standings.find(({ playerId }) => playerId === `p${player}`)[COLUMNS[column]],
      ]),
    ).toEqual(published);
  },
);
