import { expect } from '@jest/globals';
import { CLASSIC } from '#rules';
import { cancelGame } from '../../libs/games/src/domain/cancel-game.js';
import { createGame } from '../../libs/games/src/domain/create-game.js';
import { dropDisc } from '../../libs/games/src/domain/drop-disc.js';
import { replay } from '../../libs/games/src/domain/game.aggregate.js';
import { joinGame } from '../../libs/games/src/domain/join-game.js';
import { resign as resignGame } from '../../libs/games/src/domain/resign.js';
import { unvoidGame, voidGame } from '../../libs/games/src/domain/void-game.js';
import { board, cells } from './boards.js';

// The vocabulary of the game's specs. Ola creates the game and plays red; Jan plays green.

export const AT = '2026-01-01T12:00:00.000Z';
const PLAYERS = { red: 'ola', green: 'jan' };

export function record(events, after = 0) {
  return events.map((event, index) => ({ ...event, version: after + index + 1, at: AT }));
}

export function fold(history) {
  return replay(record(history));
}

export function given(history) {
  const game = fold(history);
  return {
    when: (decide) => ({
      emits: (...events) => expect(decide(game)).toEqual(events),
      isRefusedWith: (kind, sentence) => {
        expect(() => decide(game)).toThrow(kind);
        expect(() => decide(game)).toThrow(new Error(sentence));
      },
    }),
  };
}

// Histories

export const nothing = [];

export const waiting = (settings = {}) => [gameCreated(settings)];

export const cancelled = () => [...waiting(), gameCancelled('withdrawn')];

/** A game in which the drawn discs have been dropped. Their number decides whose turn it is. */
export function playing(drawing = '. . . . . . .', options = {}) {
  const { shape, grid } = board(drawing, options);
  const drops = grid
    .toReversed()
    .flatMap((marks, y) =>
      [...marks].flatMap((mark, x) =>
        mark === '.' ? [] : discDropped(mark === 'R' ? 'red' : 'green', x + 1, y + 1),
      ),
    );
  return [gameCreated(shape), playerJoined('jan', 'green'), ...drops];
}

export const finished = () => [...playing(), gameWon('red', [], { reason: 'resignation' })];

export const voided = () => [...finished(), gameVoided('cheating')];

// Commands

export const create = (setup) => () =>
  createGame(
    {
      gameId: 'game',
      playerId: 'ola',
      color: 'red',
      ...CLASSIC,
      rated: true,
      invited: null,
      ...setup,
    },
    100,
  );

export const join = (playerId, expectedVersion) => (game) => joinGame(game, { playerId, expectedVersion });

export const drop = (playerId, column, expectedVersion) => (game) =>
  dropDisc(game, { playerId, expectedVersion }, column);

export const resign = (playerId, expectedVersion) => (game) =>
  resignGame(game, { playerId, expectedVersion });

export const cancel = (playerId, expectedVersion) => (game) =>
  cancelGame(game, { playerId, expectedVersion });

export const voidFor = (reason, expectedVersion) => (game) => voidGame(game, { expectedVersion }, reason);

export const unvoid = (expectedVersion) => (game) => unvoidGame(game, { expectedVersion });

// Events

export function gameCreated(settings = {}) {
  const data = { gameId: 'game', playerId: 'ola', color: 'red', ...CLASSIC, rated: true, invited: null };
  return { type: 'GameCreated', data: { ...data, ...settings } };
}

export const playerJoined = (playerId, color) => ({ type: 'PlayerJoined', data: { playerId, color } });

export const discDropped = (color, column, row) => ({ type: 'DiscDropped', data: { color, column, row } });

export const gameCancelled = (reason) => ({ type: 'GameCancelled', data: { reason } });

export const gameVoided = (reason) => ({ type: 'GameVoided', data: { reason } });

export const gameUnvoided = () => ({ type: 'GameUnvoided', data: {} });

const SUMMARY = { players: PLAYERS, first: 'red', ...CLASSIC, rated: true, moveCount: 0, opening: null };

export function gameWon(winner, line, facts) {
  return { type: 'GameWon', data: { ...SUMMARY, winner, reason: 'line', line: cells(...line), ...facts } };
}

export function gameDrawn(facts) {
  return { type: 'GameDrawn', data: { ...SUMMARY, reason: 'board-full', ...facts } };
}
