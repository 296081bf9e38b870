import { describe, expect, it } from '@jest/globals';
import { dayOf, mayBeOf, requireNotRecorded, requireUnambiguous } from './ambiguity.js';

describe('the day of a record', () => {
  const spanOf = (time, zone) =>
    Object.values(dayOf(Date.parse(time), zone)).map((at) => new Date(at).toISOString().slice(5, 13));

  it('is its date in its zone, with the small hours after it', () => {
    expect(spanOf('2026-03-13T00:00+01:00', 'Europe/Warsaw')).toEqual(['03-12T23', '03-14T03']);
    expect(spanOf('2026-03-13T12:00+01:00', 'Europe/Warsaw')).toEqual(['03-12T23', '03-14T03']);
    expect(spanOf('2026-03-29T12:00+02:00', 'Europe/Warsaw')).toEqual(['03-28T23', '03-30T02']);
  });

  it('is that date anywhere on earth, if it names no zone', () => {
    expect(spanOf('2026-03-13T00:00Z')).toEqual(['03-12T10', '03-14T12']);
    expect(spanOf('2026-03-13T12:00Z')).toEqual(['03-12T10', '03-14T12']);
  });

  it('reaches twelve hours either way from a time, so that midnight does not divide an evening', () => {
    expect(spanOf('2026-03-14T01:00+01:00', 'Europe/Warsaw')).toEqual(['03-13T12', '03-14T23']);
    expect(spanOf('2026-03-13T19:00Z')).toEqual(['03-13T00', '03-14T07']);
  });
});

it.each([
  ['before the day', '12T23:59', '01T00:00', false],
  ['as the day began', '13T00:00', '01T00:00', true],
  ['that night, whatever the clock said that created its tournament', '14T03:59', '20T00:00', true],
  ['after that night, by such a tournament', '14T04:00', '20T00:00', false],
  ['later, in a tournament of the next day', '20T00:00', '15T00:00', true],
  ['later, in a later tournament', '20T00:00', '15T00:01', false],
])('a result that was set %s: may it be a game of the 13th? (%s, %s: %s)', (_, setAt, createdAt, may) => {
  const at = (time) => Date.parse(`2026-03-${time}Z`);

  expect(mayBeOf(at('13T12:00'), 'UTC')(at(setAt), at(createdAt))).toBe(may);
});

describe('a record of two whom a tournament has paired that day', () => {
  const won = { gameId: 'won', winner: 'first', moves: [] };
  const opened = { gameId: 'opened', winner: 'first', moves: [4, 4] };
  const drawn = { gameId: 'drawn', winner: 'draw', moves: [] };
  function refusalOf(record, games) {
    try {
      return requireUnambiguous(record, games);
    } catch (error) {
      return error;
    }
  }

  it('is refused whatever its result, and names the game that is most like it', () => {
    expect(refusalOf(won, [drawn, won])).toMatchObject({ code: 'ambiguous-game', gameId: 'won' });
    expect(refusalOf(won, [drawn, won]).message).toContain('already has this result');
    expect(refusalOf(won, [drawn])).toMatchObject({ gameId: 'drawn', alike: [] });
    expect(refusalOf(won, [drawn]).message).toContain('another result or other moves');
    expect(refusalOf(won, [])).toBeUndefined();
  });

  it('is like the games with its result and no other moves, first those with the same', () => {
    expect(refusalOf(opened, [won, opened]).alike).toEqual(['opened', 'won']);
    expect(refusalOf(won, [opened, won]).alike).toEqual(['won', 'opened']);
    expect(refusalOf({ ...opened, moves: [1, 1] }, [won, opened]).alike).toEqual(['won']);
  });
});

describe('a tournament’s game', () => {
  const play = { winner: 'first', moves: [] };
  const won = { ...play, gameId: 'won' };
  const drawn = { gameId: 'drawn', winner: 'draw', moves: [] };

  it('is taken if its players have none that was recorded by hand', () => {
    expect(() => requireNotRecorded(play, [])).not.toThrow();
  });

  it.each([
    [
      [drawn, won],
      ['won', 'drawn'],
      'have games that were recorded by hand: won, drawn. If one is this game',
    ],
    [[drawn], ['drawn'], 'a game that was recorded by hand: drawn. If it is this game'],
  ])('is otherwise refused with them all, the most alike first (%#)', (byHand, gameIds, words) => {
    expect(() => requireNotRecorded(play, byHand)).toThrow(
      expect.objectContaining({
        code: 'ambiguous-game',
        gameId: gameIds[0],
        gameIds,
        message: expect.stringContaining(words),
      }),
    );
  });

  it('names ten at most', () => {
    const byHand = [...'abcdefghijk'].map((gameId) => ({ ...drawn, gameId }));

    expect(() => requireNotRecorded(play, [...byHand, won])).toThrow(
      expect.objectContaining({ gameIds: ['won', ...'abcdefghi'] }),
    );
  });
});
