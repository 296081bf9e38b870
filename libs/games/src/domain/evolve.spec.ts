import { describe, expect, it } from '@jest/globals';
import { board, cells } from '../../../../test/support/boards.js';
import {
  AT,
  cancelled,
  discDropped,
  finished,
  fold,
  gameCreated,
  gameDrawn,
  gameWon,
  playerJoined,
  playing,
  record,
  rematchOffered,
  waiting,
} from '../../../../test/support/given.js';
import { evolve, replay } from './evolve.js';

const created = {
  id: 'game',
  version: 1,
  status: 'waiting',
  board: board('. . . . . . .'),
  rated: true,
  first: 'red',
  players: { red: 'ola', green: null },
  invited: null,
  moves: [],
  clock: null,
  countedFrom: AT,
  drawOffer: null,
  haveOffered: [],
  computer: null,
  rematchOf: null,
  rematchId: null,
  createdAt: AT,
};
const started = { ...created, version: 2, status: 'playing', players: { red: 'ola', green: 'jan' } };

describe('a game folded from its events', () => {
  it('waits with one seat taken', () => {
    expect(fold(waiting())).toEqual(created);
  });

  it('is played once the other seat is', () => {
    expect(fold(playing())).toEqual(started);
  });

  it('seats a green creator', () => {
    expect(fold([gameCreated({ color: 'green' }), playerJoined('jan', 'red')])).toEqual({
      ...started,
      first: 'green',
      players: { red: 'jan', green: 'ola' },
    });
  });

  it('holds the discs and the order they came in', () => {
    expect(fold([...playing(), discDropped('red', 4, 1), discDropped('green', 3, 1)])).toEqual({
      ...started,
      version: 4,
      board: board('. . G R . . .'),
      moves: [4, 3],
    });
  });

  it.each([
    [gameWon('green', [[1, 1]]), { winner: 'green', reason: 'line', line: cells([1, 1]) }],
    [gameDrawn(), { winner: null, reason: 'board-full', line: [] }],
  ])('takes its result from the recorded outcome (%#)', (outcome, result) => {
    expect(fold([...playing(), outcome])).toEqual({
      ...started,
      version: 3,
      status: 'finished',
      voided: false,
      result,
      finishedAt: AT,
    });
  });

  it('points to its rematch, and is otherwise as it ended', () => {
    const over = fold(finished());

    expect(fold([...finished(), rematchOffered('red')])).toEqual({
      ...over,
      version: over.version + 1,
      rematchId: 'rematch',
    });
  });

  it('remembers why it was cancelled', () => {
    expect(fold(cancelled())).toEqual({
      ...created,
      version: 2,
      status: 'cancelled',
      reason: 'withdrawn',
      finishedAt: AT,
    });
  });
});

describe('a history that makes no sense', () => {
  it.each([
    [
      [...playing(), { type: 'DiscFlipped', data: {} }],
      'A game cannot fold DiscFlipped (version 3): unknown event type.',
    ],
    [[discDropped('red', 1, 1)], 'A game cannot fold DiscDropped (version 1): it must be playing.'],
    [[...waiting(), gameDrawn()], 'A game cannot fold GameDrawn (version 2): it must be playing.'],
    [
      [...playing(), playerJoined('eva', 'green')],
      'A game cannot fold PlayerJoined (version 3): it must be waiting.',
    ],
    [[...waiting(), gameCreated()], 'A game cannot fold GameCreated (version 2): it exists already.'],
  ])('fails loudly (%#)', (history, sentence) => {
    expect(() => fold(history)).toThrow(expect.objectContaining({ message: sentence }));
  });

  it('keeps the first error and the unknown event, for the log', () => {
    const unknown = { type: 'DiscFlipped', data: { column: 3 } };
    const cause = expect.objectContaining({ cause: expect.objectContaining(unknown) });

    expect(() => fold([...playing(), unknown])).toThrow(expect.objectContaining({ cause }));
  });
});

it('folds one event at a time as it folds them all, and leaves the earlier game as it was', () => {
  const history = record([...playing(), discDropped('red', 4, 1), discDropped('green', 5, 1)]);
  const before = replay(history.slice(0, -1));

  expect([evolve(before, history.at(-1)), before.moves]).toEqual([replay(history), [4]]);
});
