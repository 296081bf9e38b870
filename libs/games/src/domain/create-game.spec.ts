import { describe, it } from '@jest/globals';
import { COMPUTER_ID } from '#contract';
import { InvalidBoard } from '#rules';
import { create, gameCreated, given, nothing, playerJoined } from '../../../../test/support/given.js';
import { OwnGame } from './refusals.js';

describe('creating a game', () => {
  it.each(['red', 'green'])('seats the creator as %s', (color) => {
    given(nothing).when(create({ color })).emits(gameCreated({ color }));
  });

  it('records the board, the invitation and whether it is rated', () => {
    const settings = { columns: 100, rows: 9, connect: 5, rated: false, invited: 'jan' };

    given(nothing).when(create(settings)).emits(gameCreated(settings));
  });

  it('records that it is unlisted', () => {
    given(nothing)
      .when(create({ unlisted: true }))
      .emits(gameCreated({ unlisted: true }));
  });

  it.each([{ columns: 101 }, { rows: 101 }])('is refused beyond the longest side allowed: %j', (sides) => {
    given(nothing)
      .when(create(sides))
      .isRefusedWith(InvalidBoard, 'A board can have at most 100 columns and 100 rows here.');
  });

  it('is refused when no line could fit', () => {
    given(nothing)
      .when(create({ connect: 8 }))
      .isRefusedWith(InvalidBoard, 'On a board of 7 by 6, the line to win must be from 2 to 7 discs long.');
  });

  it('is refused when the creator invites themselves', () => {
    given(nothing)
      .when(create({ invited: 'ola' }))
      .isRefusedWith(OwnGame, 'You cannot play against yourself. Another player must take the second seat.');
  });
});

it('a game against the computer starts at once, and is never rated', () => {
  given(nothing)
    .when(create({ computer: 'hard', rated: true }))
    .emits(gameCreated({ computer: 'hard', rated: false }), playerJoined(COMPUTER_ID, 'green'));
});

it('the computer can be let begin', () => {
  given(nothing)
    .when(create({ computer: 'perfect', first: 'green' }))
    .emits(
      gameCreated({ computer: 'perfect', rated: false, first: 'green' }),
      playerJoined(COMPUTER_ID, 'green'),
    );
});

it('nobody else can', () => {
  given(nothing)
    .when(create({ first: 'green' }))
    .emits(gameCreated());
});

it.each([{ columns: 8 }, { rows: 7 }, { connect: 5 }])(
  'the perfect computer plays on no other board: %j',
  (board) => {
    given(nothing)
      .when(create({ computer: 'perfect', ...board }))
      .isRefusedWith(
        InvalidBoard,
        'The perfect computer plays only on 7 columns by 6 rows, with 4 in a line to win.',
      );
  },
);
