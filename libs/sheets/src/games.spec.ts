import { describe, expect, it } from '@jest/globals';
import { faultText, readGames } from './index.js';

const read = (text, fromZero = false, dateOrder = undefined) =>
  readGames(text, { fromZero, fromZeroAdvice: 'say so', dateOrder, dateOrderAdvice: 'Say which' });
const faults = (...args) => read(...args).faults.map(faultText);
const withCell = (heading, cell) =>
  `first;second;${heading === 'moves' ? '' : 'moves;'}${heading}\nOla;Tom;${heading === 'moves' ? '' : '44;'}${cell}`;
const CLASSIC = { columns: 7, rows: 6, connect: 4 };
const GAME = { line: 2, first: 'Ola', second: 'Tom', moves: Uint16Array.of(4, 4), ...CLASSIC };

describe('a sheet of games', () => {
  it.each([
    ['first,second,moves,played_at,winner\nOla,Tom,4453,2025-10-07,draw', 2],
    [
      '\uFEFFWinter cup;;\r\n;;\r\nRow;WINNER;Played at;First;Second;Moves\r\n1;Draw;7.10.2025; Ola ;Tom;4 4 5 3\r\n2;;;;;',
      4,
    ],
    ['Gracz 1\tGracz 2\tRuchy\tData\tWynik\tcolumns\nOla\tTom\t4,4,5,3\t07.10.2025 r.\t½-½\t7.0', 2],
  ])('is read from %j', (text, line) => {
    expect(read(text)).toEqual({
      games: [{ ...GAME, line, moves: Uint16Array.of(4, 4, 5, 3), playedAt: '2025-10-07', winner: 'draw' }],
      faults: [],
      skipped: {},
      unread: text.includes('Row') ? ['Row'] : [],
      dateHeading: expect.stringMatching(/^(played.at|Data)$/i),
    });
  });

  it.each([
    '4453',
    '4-4-5-3',
    '[4, 4, 5, 3]',
    '"4;4;5;3"',
    "'4453",
    '="4453"',
    '4453.0',
    '4.453E+03',
    '4453,00',
    '4,453',
    '4 453',
  ])('has the moves %s', (cell) => {
    expect(read(withCell('moves', cell)).games).toEqual([{ ...GAME, moves: Uint16Array.of(4, 4, 5, 3) }]);
  });

  it('counts from 0 if asked, and has two digits for a column of a wide board', () => {
    expect(read(withCell('moves', '0036'), true).games).toEqual([
      { ...GAME, moves: Uint16Array.of(1, 1, 4, 7) },
    ]);
    expect(read('first,second,moves,columns\nOla,Tom,12 1,12\nOla,Tom,121,12')).toEqual({
      skipped: {},
      unread: [],
      dateHeading: 'played_at',
      games: [{ ...GAME, columns: 12, moves: Uint16Array.of(12, 1) }],
      faults: [{ line: 3, message: expect.stringContaining('could be one move or two') }],
    });
  });

  it.each([
    ['2025/10/17', '2025-10-17'],
    ['20251017', '2025-10-17'],
    ['17/10/2025', '2025-10-17'],
    ['10/17/2025', '2025-10-17'],
    ['10/10/2025', '2025-10-10'],
    ['17-Oct-2025', '2025-10-17'],
    ['Friday, October 17th, 2025', '2025-10-17'],
    ['17 października 2025', '2025-10-17'],
    ['2025-10-17 00:00:00', '2025-10-17'],
    ['17.10.2025 8:05', '2025-10-17T08:05:00.000'],
    ['10/17/2025 12:05:09 AM', '2025-10-17T00:05:09.000'],
    ['2025-10-17T18:05:09.5+0200', '2025-10-17T18:05:09.500+02:00'],
    ['2025-10-17 18:05+00', '2025-10-17T18:05:00.000Z'],
  ])('has the date %s', (cell, playedAt) => {
    expect(read(withCell('date', cell)).games).toEqual([{ ...GAME, playedAt }]);
  });

  it.each([
    ['1-0', 'first'],
    ['0 : 1', 'second'],
    ['1/2-1/2', 'draw'],
    ['TOM', 'second'],
  ])('has the winner %s', (cell, winner) => {
    expect(read(withCell('winner', cell)).games).toEqual([{ ...GAME, winner }]);
  });

  it.each([
    ['moves', '1,21212E+17', 'A spreadsheet has rounded'],
    ['moves', '1212343456567120', 'A spreadsheet has rounded'],
    ['moves', '4.45E+03', 'A spreadsheet has rounded'],
    ['moves', '4.4', 'A spreadsheet has taken the moves for a decimal'],
    ['moves', '04.04.2005', 'A spreadsheet has taken the moves for a date'],
    ['moves', '04-Apr', 'A spreadsheet has taken the moves for a date'],
    ['moves', '4453 4453', 'Only some are separated'],
    ['moves', '3303', 'There is no column 0. If the columns count from 0, say so.'],
    ['moves', 'd d e', 'Write the columns'],
    ['date', '05/06/2025', 'Is the day or the month first? Say which.'],
    ['date', '05.06.25', 'The year needs four digits'],
    ['date', '45813', "That is a spreadsheet's number for a date"],
    ['date', '29.02.2025', 'There is no such day'],
    ['date', '2025-06-05 18:60', 'There is no such time'],
    ['date', 'Monday', 'Write it like 2026-03-12'],
    ...['Jan-00', '01-Jan', 'sty.00', '01/01/2000', '2000-01-01', '36526', '02-Jan'].map((cell) => [
      'winner',
      cell,
      'A spreadsheet has taken the result for a date',
    ]),
    ...['01:00', '00:01:00', '1:00 AM', '0.041666667'].map((cell) => [
      'winner',
      cell,
      'A spreadsheet has taken the result for a time',
    ]),
    ['winner', '1', 'Write first, second, draw'],
    ['rows', '6.5', 'Write a whole number'],
    ['rated', 'maybe', 'Write true or false'],
  ])('refuses %s of %s', (heading, cell, cause) => {
    expect(faults(withCell(heading, cell))).toEqual([
      expect.stringContaining(`Line 2: ${heading} is "${cell}". ${cause}`),
    ]);
  });

  it.each([
    ['Match date', '2025-10-17'],
    ['Date of game', '45813'],
    ['Data meczu', '17.10.2025'],
    ['Day', '05/06/25'],
    ['Day', '17-Oct'],
    ['Round', 'Friday, October 17th, 2025'],
    ['Termin', '17 października 2025'],
    ['Termin', '17.10.2025.'],
    ['Time', '17 Oct 2025 18:30'],
    ['Timestamp', '2025/10/17 6:30:00 PM GMT+1'],
  ])('is refused if its only dates are under %s', (heading, cell) => {
    expect(() => read(withCell(heading, cell))).toThrow(
      `Line 1: The column "${heading}" seems to hold dates`,
    );
  });

  it.each([
    ['date;time', '17.10.2025;18:30', { playedAt: '2025-10-17T18:30:00.000' }],
    ['Data;Godzina', '17.10.2025 00:00;18.30', { playedAt: '2025-10-17T18:30:00.000' }],
    ['date;time', '17.10.2025 18:00;6pm', { playedAt: '2025-10-17T18:00:00.000' }],
    ['Board', '8x7', { columns: 8, rows: 7 }],
    ['Board;columns', '6 × 7;6', { columns: 6, rows: 7 }],
    ['Width;Height;Ranked', '8;7;no', { columns: 8, rows: 7, rated: false }],
  ])('reads %s of %s', (headings, cells, facts) => {
    const { games, unread } = read(withCell(headings, cells));
    expect([games, unread]).toEqual([[{ ...GAME, ...facts }], []]);
  });

  it.each([
    ['date;time', ';18:30', 'time is "18:30". The game has no date'],
    ['date;time', '17.10.2025 9:00;18:30', 'time is "18:30". The date has another time'],
    ['Board', '6x7', 'Board is "6x7". Are the columns or the rows first?'],
    ['Board;rows', '8x7;6', 'Board is "8x7". The columns or the rows'],
  ])('refuses %s of %s', (headings, cells, fault) => {
    expect(faults(withCell(headings, cells))).toEqual([expect.stringContaining(`Line 2: ${fault}`)]);
  });

  it('names the columns that hold something and are not read', () => {
    const { games, unread } = read(
      withCell('Class;Board;Time;Empty;;Comment', 'Junior 1;3;5 min;;x;May 2 moves'),
    );
    expect([games, unread]).toEqual([[GAME], ['Class', 'Board', 'Time', 'column 8', 'Comment']]);
  });

  const dated = (...dates) =>
    ['first,second,winner,date', ...dates.map((date) => `Ola,Tom,1-0,${date}`)].join('\n');

  it.each([
    [['01/06/2026', '25/05/2026 18:30'], undefined],
    [['6/1/2026', '5/25/2026'], undefined],
    [['01/06/2026'], 'day-first'],
    [['06-01-2026', '25.05.2026'], 'month-first'],
  ])('has results with no moves, the first on 1 June, in %j with %s', (dates, order) => {
    const { games, faults } = read(dated(...dates), false, order);
    expect([games[0], faults]).toEqual([
      { ...GAME, moves: Uint16Array.of(), winner: 'first', playedAt: '2026-06-01' },
      [],
    ]);
  });

  it.each([
    [['01/06/2026', '25/05/2026', '05/25/2026'], undefined, 'Is the day or the month first?'],
    [['01/06/2026', '25.05.2026', '05/05/2026'], undefined, 'Is the day or the month first?'],
    [['25/05/2026', '01/06/2026'], 'month-first', 'That cannot have the month first.'],
  ])('does not settle %j with %s', (dates, order, cause) => {
    expect(faults(dated(...dates), false, order)).toEqual([
      expect.stringContaining(`Line 2: date is "${dates[0]}". ${cause}`),
    ]);
  });

  it('has all its faults named', () => {
    expect(
      faults('first,second,moves,winner\nOla,Tom,4,4\n,Tom,x\nHill, Tom,Ola,44,draw\nSecond,Ola,44,second'),
    ).toEqual([
      'Line 2: The moves spill into the next cells. Put them in double quotes, or spaces between them.',
      'Line 3: first is empty.',
      'Line 3: moves is "x". Write the columns that were played, like 4453 or 4 4 5 3.',
      'Line 4: It has more cells than the header. Put a cell that has a comma or a semicolon in double quotes.',
      'Line 5: winner is "second". That could mean first or second. Write 1-0, 0-1 or 1/2-1/2.',
    ]);
  });

  it.each([
    ['Ola,Tom,44', 'Line 1: There is no header.'],
    [
      'first,second\nOla,Tom',
      'Line 1: The header needs first, second, and winner or moves. It lacks winner or moves.',
    ],
    ['first,second,moves,playd at\nOla,Tom,44', 'Line 1: The heading "playd at" looks like "played_at".'],
    [
      'redName,greenName,moves\nOla,Tom,44',
      "Line 1: This looks like Fourfold's games CSV, but it lacks id, status",
    ],
  ])('is refused whole: %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe("Fourfold's own CSV", () => {
  const id = '019a0000-0000-7000-8000-000000000001';
  const ROW = {
    id,
    status: 'finished',
    columns: 12,
    rows: 6,
    connect: 4,
    rated: 'FALSE',
    voided: false,
    first: 'green',
    redId: 'r',
    redName: "'=Ola",
    greenId: 'g',
    greenName: 'Tom',
    winner: 'red',
    moveCount: 1,
    moves: 12,
    finishedAt: '2025-10-17T18:05:09.123Z',
  };
  const csv = (row, ...changes) =>
    [Object.keys(row), ...changes.map((change) => Object.values({ ...row, ...change }))].join('\r\n');

  it('is read without the columns that older releases lack', () => {
    expect(read(csv(ROW, {})).games).toEqual([
      {
        ...CLASSIC,
        line: 2,
        id,
        first: 'Tom',
        second: '=Ola',
        color: 'green',
        columns: 12,
        moves: Uint16Array.of(12),
        playedAt: ROW.finishedAt,
        winner: 'second',
        rated: false,
      },
    ]);
  });

  it('has games that are skipped', () => {
    const changes = [
      { status: 'waiting' },
      { status: 'playing' },
      { status: 'cancelled' },
      { voided: true },
      { computer: 'easy' },
      { redName: '' },
    ];

    expect(read(csv({ ...ROW, computer: '' }, ...changes))).toEqual({
      games: [],
      faults: [],
      skipped: { unfinished: 2, cancelled: 1, voided: 1, computer: 1, erased: 1 },
      unread: [],
      dateHeading: 'finishedAt',
    });
  });

  it('is refused with a move that would wrap round to a column', () => {
    expect(faults(csv(ROW, { moves: 2 ** 16 + 1 }))).toEqual([
      'Line 2: moves is "65537". No board has that column.',
    ]);
  });

  it('is refused where it was changed', () => {
    expect(
      faults(csv(ROW, {}, {}, { id: id.replace(/1$/, '2'), moveCount: 3, moves: '1 2' }, { status: 'won' })),
    ).toEqual([
      'Line 3: It has the id of the game on line 2. Remove one.',
      'Line 4: moveCount is 3, but the moves number 2. Download the file again.',
      'Line 5: status is "won". It must be one of: waiting, playing, finished, cancelled.',
    ]);
  });
});

it.each(['opening_discs', 'openingDiscs'])('%s says how many of the moves were given', (heading) => {
  expect(read(withCell(heading, '2'))).toMatchObject({ games: [{ ...GAME, openingDiscs: 2 }], unread: [] });
});
