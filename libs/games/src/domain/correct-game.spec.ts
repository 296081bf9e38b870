import { describe, expect, it } from '@jest/globals';
import { ADMIN } from '#principal';
import { CLASSIC } from '#rules';
import { AT, DAY, gameCreated, gameVoided, iso } from '../../../../test/support/given.js';
import { correctedRecord, voidAsCorrected } from './correct-game.js';
import { decideByItsRules } from './decide-again.js';
import { replay } from './evolve.js';
import { upToMove } from './history.js';
import { recordGame } from './record-game.js';
import { GameCorrected, GameNotRecorded, GameVoided } from './refusals.js';
import { describeEvent, describeGame } from './sentences.js';
import { unvoidGame } from './void-game.js';

const WINS = [1, 2, 1, 2, 1, 2, 1];
const [CALLER, NAMES, playedAt] = [{ by: ADMIN }, new Map(), iso(-DAY)];
const RECORD = {
  gameId: 'old',
  first: 'ola',
  second: 'jan',
  color: 'red',
  ...CLASSIC,
  rated: true,
  moves: WINS,
  playedAt,
};
const NO_MOVES = { moves: [], winner: 'first' };

const eventsOf = (record) => recordGame(record, Date.parse(AT), 100);
const numbered = (events) => events.map((event, index) => ({ ...event, version: index + 1, at: AT }));
const gameOf = (...events) => replay(numbered(events));
const recorded = (changes, ...later) => gameOf(...eventsOf({ ...RECORD, ...changes }), ...later);
const correction = (game, changes, boards) => eventsOf(correctedRecord(game, CALLER, 'new', changes, boards));
const resultOf = (...args) => correction(...args).at(-1).data;

describe('a correction', () => {
  it('keeps what it leaves out, and names its original', () => {
    expect(correction(recorded(), {})[0].data).toMatchObject({ gameId: 'new', corrects: 'old', playedAt });
    expect(resultOf(recorded(), {})).toEqual({ ...eventsOf(RECORD).at(-1).data, corrects: 'old' });
    expect(resultOf(recorded(NO_MOVES), {})).toMatchObject({ winner: 'red', rated: true, moveCount: 0 });
  });

  it('changes whatever it gives', () => {
    const changes = {
      first: 'eva',
      second: 'ola',
      color: 'green',
      columns: 8,
      rows: 7,
      connect: 5,
      rated: false,
      moves: [],
      playedAt: iso(-2 * DAY),
      winner: 'second',
    };

    expect(resultOf(recorded(), changes)).toMatchObject({
      players: { green: 'eva', red: 'ola' },
      winner: 'red',
      columns: 8,
      rows: 7,
      connect: 5,
      rated: false,
      playedAt: changes.playedAt,
    });
  });

  it('says what to send for a winner that the moves contradict', () => {
    expect(() => correction(recorded(), { winner: 'second' })).toThrow('or an empty list of moves');
  });

  it('still counts on a board that the club has stopped rating, unless its original did not', () => {
    expect(resultOf(recorded(), {}, []).rated).toBe(true);
    expect(resultOf(recorded({ rated: false }), { rated: true }, []).rated).toBe(false);
  });

  it('is decided again as it was stored, from its first event', () => {
    const events = correction(recorded(), {});

    expect(decideByItsRules(undefined, numbered(events)[0], ADMIN)[0]).toEqual(events[0]);
  });

  it('is told as one', () => {
    const events = numbered(correction(recorded(), {}));

    expect(describeEvent(events[0], replay(events.slice(0, 1)), NAMES)).toMatch(
      /^An admin corrected a record/,
    );
  });
});

describe('a corrected game', () => {
  const voided = voidAsCorrected(recorded(), CALLER, 'new');
  const game = recorded({}, voided);

  it('is voided as a mistake, and says so', () => {
    expect(voided.data).toEqual({ reason: 'mistake', correctedBy: 'new' });
    expect(describeEvent(voided, game, NAMES)).toContain('the correction took its place');
    expect(describeGame(game, NAMES)).toContain('the correction has taken its place');
  });

  it('can be neither corrected again nor unvoided, so it never counts twice', () => {
    expect(() => voidAsCorrected(game, CALLER, 'newer')).toThrow(GameCorrected);
    expect(() => unvoidGame(game, CALLER)).toThrow(GameCorrected);
  });
});

it('only a recorded game that counts can be corrected', () => {
  expect(() => correction(gameOf(gameCreated()), {})).toThrow(GameNotRecorded);
  expect(() => correction(recorded({}, gameVoided('other')), {})).toThrow(GameVoided);
});

describe('a result with no moves', () => {
  const events = numbered(eventsOf({ ...RECORD, ...NO_MOVES }));
  const [begun, result] = [events.slice(0, -1), events.at(-1)];

  it('is part of the game at move 0, and is told as having none', () => {
    expect(upToMove(events, 0)).toEqual(events);
    expect(describeGame(replay(events), NAMES)).toContain('without its moves');
  });

  it('counts today, and did not by the second edition of the rules', () => {
    const byEdition = (rulesEdition) =>
      decideByItsRules(replay(begun), { ...result, data: { ...result.data, rulesEdition } }, ADMIN)[0];

    expect([byEdition(3).data.rated, byEdition(2).data.rated]).toEqual([true, false]);
    expect(describeGame(gameOf(...begun, byEdition(2)), NAMES)).toContain(
      'did not count when it was entered',
    );
  });
});
