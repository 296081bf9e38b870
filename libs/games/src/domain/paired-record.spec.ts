import { describe, expect, it } from '@jest/globals';
import { ADMIN, asPlayer } from '#principal';
import { CLASSIC } from '#rules';
import { AT, DAY, gameVoided, iso } from '../../../../test/support/given.js';
import { correctedRecord } from './correct-game.js';
import { decideByItsRules } from './decide-again.js';
import { replay } from './evolve.js';
import { checkPlay, recordPaired, voidPaired } from './paired-record.js';
import { GameInTournament } from './refusals.js';
import { describeEvent } from './sentences.js';

const WINS = [1, 2, 1, 2, 1, 2, 1];
const CUP = { tournamentId: 'cup', ...CLASSIC, rated: true };
const RECORD = { gameId: 'old', first: 'ola', second: 'jan', winner: 'first', moves: [] };
const NOW = Date.parse(AT);

const numbered = (events) => events.map((event, index) => ({ ...event, version: index + 1, at: AT }));
const yesterdays = (...later) =>
  replay(numbered([...recordPaired(CUP, RECORD, undefined, NOW - DAY).events, ...later]));

describe('a game of a tournament at real boards', () => {
  const { events, voiding } = recordPaired(CUP, { ...RECORD, moves: WINS }, undefined, NOW);

  it('is a recorded game that names its tournament, and gives no time to show up', () => {
    expect(events[0].data).toMatchObject({ tournamentId: 'cup', playedAt: AT, playerId: 'ola' });
    expect(events[0].data).not.toHaveProperty('showUpSeconds');
    expect(events.at(-1).data).toMatchObject({ tournamentId: 'cup', rated: true, reason: 'line' });
    expect(replay(numbered(events))).toMatchObject({ recorded: true, tournament: { id: 'cup' } });
    expect(replay(numbered(events)).tournament).toStrictEqual({ id: 'cup' });
    expect(voiding).toEqual([]);
  });

  it('is decided again as it was stored, but only as an admin’s', () => {
    const stored = numbered(events);
    const again = (by) =>
      stored.map((event, index) => decideByItsRules(replay(stored.slice(0, index)), event, by)[0]);

    expect(again(ADMIN).slice(0, -1)).toEqual(events.slice(0, -1));
    expect(again(asPlayer('ola'))[0]).toBeUndefined();
  });

  it('cannot be corrected by itself', () => {
    expect(() => correctedRecord(yesterdays(), { by: ADMIN }, 'new', {})).toThrow(GameInTournament);
  });

  it('is told as one', () => {
    expect(describeEvent(events[0], replay(numbered(events)), new Map())).toMatch(
      /^An admin recorded a tournament’s game of 7 columns/,
    );
  });
});

describe('setting its result again', () => {
  const again = (old) => recordPaired(CUP, { ...RECORD, gameId: 'new', winner: 'draw' }, old, NOW);

  it('corrects it, at its time', () => {
    const { events, voiding } = again(yesterdays());

    expect(events.at(-1).data).toMatchObject({ corrects: 'old', playedAt: iso(-DAY), tournamentId: 'cup' });
    expect(voiding).toEqual([{ type: 'GameVoided', data: { reason: 'mistake', correctedBy: 'new' } }]);
  });

  it('only records the new game, at the old time, if the old one is voided', () => {
    const { events, voiding } = again(yesterdays(gameVoided('other')));

    expect(events.at(-1).data).toMatchObject({ playedAt: iso(-DAY) });
    expect(events.at(-1).data).not.toHaveProperty('corrects');
    expect(voiding).toEqual([]);
  });

  it('voids a game that it leaves out, once', () => {
    expect(voidPaired(yesterdays())).toEqual([gameVoided('mistake')]);
    expect(voidPaired(yesterdays(gameVoided('other')))).toEqual([]);
  });
});

it('a game’s moves are checked as a recording’s are', () => {
  expect(() => checkPlay(CLASSIC, { winner: 'first', moves: WINS })).not.toThrow();
  expect(() => checkPlay(CLASSIC, { winner: 'draw', moves: WINS })).toThrow('the first player wins');
  expect(() => checkPlay(CLASSIC, { winner: 'draw', moves: [4, 8] })).toThrow('Move 2');
});
