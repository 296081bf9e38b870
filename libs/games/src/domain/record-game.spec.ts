import { describe, expect, it } from '@jest/globals';
import { principalOf } from '#principal';
import { CLASSIC } from '#rules';
import {
  AT,
  CLOCK,
  DAY,
  discDropped,
  drawOffered,
  fold,
  gameCreated,
  gameDrawn,
  gameVoided,
  gameWon,
  iso,
  playerJoined,
} from '../../../../test/support/given.js';
import { decideAgain } from './decide-again.js';
import { recordGame } from './record-game.js';
import { describeEvent, describeGame } from './sentences.js';

const playedAt = iso(-30 * DAY);
const WINS = [1, 2, 1, 2, 1, 2, 1];

const record = (changes) =>
  recordGame(
    {
      gameId: 'game',
      first: 'ola',
      second: 'jan',
      color: 'red',
      ...CLASSIC,
      rated: true,
      moves: WINS,
      playedAt,
      ...changes,
    },
    Date.parse(AT),
    100,
  );

const opening = [
  gameCreated({ invited: 'jan', playedAt }),
  playerJoined('jan', 'green'),
  discDropped('red', 1, 1),
  discDropped('green', 2, 1),
];

describe('recording a game', () => {
  it.each([undefined, 'first'])(
    'gives the events of a live one, with when it was played (winner: %s)',
    (winner) => {
      expect(record({ winner })).toEqual([
        ...opening,
        discDropped('red', 1, 2),
        discDropped('green', 2, 2),
        discDropped('red', 1, 3),
        discDropped('green', 2, 3),
        discDropped('red', 1, 4),
        gameWon(
          'red',
          [
            [1, 1],
            [1, 2],
            [1, 3],
            [1, 4],
          ],
          { moveCount: 7, opening: 1, playedAt },
        ),
      ]);
    },
  );

  it.each([
    ['first', (facts) => gameWon('red', [], facts)],
    ['second', (facts) => gameWon('green', [], facts)],
    ['draw', gameDrawn],
  ])('takes %s as the winner of moves that end nothing', (winner, result) => {
    expect(record({ moves: [1, 2], winner })).toEqual([
      ...opening,
      result({ reason: 'adjudication', moveCount: 2, opening: 1, playedAt }),
    ]);
  });

  it('gives the first player the colour that is asked for', () => {
    expect(record({ color: 'green', moves: [], winner: 'second' }).at(-1)).toEqual(
      gameWon('red', [], {
        reason: 'adjudication',
        first: 'green',
        players: { green: 'ola', red: 'jan' },
        playedAt,
      }),
    );
  });

  it.each([
    [{ moves: [] }, true],
    [{ moves: [], rated: false }, false],
    [{ moves: [4] }, false],
  ])('rates %j: %s', (changes, rated) => {
    expect(record({ winner: 'first', ...changes }).at(-1).data.rated).toBe(rated);
  });

  it('takes a full board for a draw', () => {
    expect(
      record({ columns: 2, rows: 1, connect: 2, moves: [1, 2], winner: 'draw' }).at(-1).data.reason,
    ).toBe('board-full');
  });

  it.each([undefined, iso(DAY)])('was played now, if it says %s', (time) => {
    expect(fold(record({ playedAt: time })).finishedAt).toBe(AT);
  });

  it.each([
    [{ moves: [1, 8] }, 'column-out-of-range', 'Move 2: There is no column 8. Choose one from 1 to 7.'],
    [{ rows: 1, moves: [1, 1] }, 'column-full', 'Move 2: Column 1 is full. Open columns: 2, 3, 4, 5, 6, 7.'],
    [{ moves: [...WINS, 2] }, 'game-over', 'Move 7 ends the game, and more moves follow it.'],
    [{ moves: [1] }, 'invalid-request', 'winner is required, since the moves do not end the game.'],
    [{ moves: [] }, 'invalid-request', 'winner is required, since there are no moves.'],
    [{ winner: 'draw' }, 'invalid-request', 'winner is draw, but by the moves the first player wins.'],
    [
      { moves: [3, ...WINS], winner: 'first' },
      'invalid-request',
      'winner is first, but by the moves the second player wins.',
    ],
    [
      { columns: 2, rows: 1, connect: 2, moves: [1, 2], winner: 'first' },
      'invalid-request',
      'winner is first, but by the moves it is a draw.',
    ],
    [{ second: 'ola' }, 'own-game', 'The first and the second player are the same.'],
    [{ columns: 101 }, 'invalid-board', 'A board can have at most 100 columns and 100 rows here.'],
    [{ playedAt: iso(DAY + 1) }, 'invalid-request', 'playedAt must be from 1980 on, and not in the future.'],
    [
      { playedAt: '1979-12-31T23:59:59.999Z' },
      'invalid-request',
      'playedAt must be from 1980 on, and not in the future.',
    ],
  ])('refuses %j', (changes, code, message) => {
    expect(() => record(changes)).toThrow(expect.objectContaining({ code, message }));
  });
});

describe('a recorded game', () => {
  const names = new Map([
    ['ola', 'Ola'],
    ['jan', 'Jan'],
  ]);

  it('began and ended when it was played', () => {
    expect(fold(record())).toMatchObject({ recorded: true, createdAt: playedAt, finishedAt: playedAt });
  });

  it.each([
    [record(), 'Ola (red) dropped a disc in column 1. Ola (red) wins with 4 in a line.'],
    [record({ moves: [1, 2], winner: 'second' }), 'Jan (green) wins.'],
    [record({ moves: [1, 2], winner: 'draw' }), 'The game is a draw.'],
    [opening, 'Jan (green) dropped a disc in column 2. Ola (red) to move.'],
  ])('says so (%#)', (history, sentence) => {
    expect(describeGame(fold(history), names)).toBe(
      `${sentence} An admin recorded this game after it was played.`,
    );
  });

  it('says so in its first event', () => {
    expect(describeEvent(opening[0], fold(opening), names)).toBe(
      'An admin recorded a game of 7 columns by 6 rows, with 4 in a line to win, between Ola (red) and Jan (green).',
    );
  });
});

describe('verify', () => {
  const again = (history, event, actor) =>
    decideAgain(fold(history), { ...event, at: AT }, principalOf(actor));

  it.each([[record()], ...['first', 'second', 'draw'].map((winner) => [record({ moves: [1, 2], winner })])])(
    'decides each event again for an admin, and for nobody else (%#)',
    (events) => {
      for (const [index, event] of events.entries()) {
        if (event.data.reason === 'line') continue;
        const [byAdmin, ...byOthers] = ['admin:key', 'ola', 'jan', 'system'].map(
          (actor) => again(events.slice(0, index), event, actor)[0],
        );

        expect([byAdmin, byOthers]).toEqual([event, [undefined, undefined, undefined]]);
      }
    },
  );

  it('finds what no record has', () => {
    const created = (changes) => gameCreated({ ...opening[0].data, ...changes });

    expect(again(opening, drawOffered('red'), 'admin')).toEqual([]);
    expect(again(opening, opening[0], 'admin')).toEqual([]);
    expect(again([], created({ invited: null }), 'admin')).toEqual([]);
    expect(again([], created({ clock: CLOCK }), 'admin')).toEqual([opening[0]]);
    expect(again([], created({ playedAt: iso(1) }), 'admin')).toEqual([created({ playedAt: AT })]);
  });

  it('judges what follows the result as in any game', () => {
    expect(again(record(), gameVoided('mistake'), 'admin')).toEqual([gameVoided('mistake')]);
  });
});
