import { expect } from '@jest/globals';
import { ADMIN, asPlayer } from '#principal';
import { CLASSIC } from '#rules';
import { abortGame } from '../../libs/games/src/domain/abort-game.js';
import { cancelGame } from '../../libs/games/src/domain/cancel-game.js';
import { createGame } from '../../libs/games/src/domain/create-game.js';
import { dropDisc } from '../../libs/games/src/domain/drop-disc.js';
import { replay } from '../../libs/games/src/domain/evolve.js';
import { joinGame } from '../../libs/games/src/domain/join-game.js';
import { negotiateDraw } from '../../libs/games/src/domain/negotiate-draw.js';
import { resign as resignGame } from '../../libs/games/src/domain/resign.js';
import { unvoidGame, voidGame } from '../../libs/games/src/domain/void-game.js';
import { board, cells } from './boards.js';

// The vocabulary of the game's specs. Ola creates the game and plays red; Jan plays green.

export const AT = '2026-01-01T12:00:00.000Z';
export const DAY = 86_400_000;
const PLAYERS = { red: 'ola', green: 'jan' };

/** Times are told in milliseconds from `AT`, when every event happens that says no other. */
export const iso = (milliseconds) => new Date(Date.parse(AT) + milliseconds).toISOString();

export const after = (milliseconds, ...outages) => ({
  at: Date.parse(iso(milliseconds)),
  outages: outages.map(([from, to]) => ({ from: Date.parse(iso(from)), to: Date.parse(iso(to)) })),
  abandonMs: 14 * DAY,
});

export const at = (milliseconds, event) => ({ ...event, at: iso(milliseconds) });

export function record(events, after = 0) {
  return events.map((event, index) => ({ at: AT, ...event, version: after + index + 1 }));
}

export function fold(history) {
  return replay(record(history));
}

export function given(history) {
  const game = fold(history);
  return {
    when: (decide, now = after(0)) => ({
      emits: (...events) => expect(decide(game, now)).toEqual(events),
      isRefusedWith: (kind, sentence) => {
        expect(() => decide(game, now)).toThrow(kind);
        expect(() => decide(game, now)).toThrow(new Error(sentence));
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

/** Ten seconds each, and two more for a move. */
export const CLOCK = { initialSeconds: 10, incrementSeconds: 2 };

export const onTheClock = () => [gameCreated({ clock: CLOCK }), playerJoined('jan', 'green')];

/** Red is to move, with 11 seconds to green's 9. */
export const midGame = () => [
  ...onTheClock(),
  left(11_000, 10_000, discDropped('red', 1, 1)),
  left(11_000, 9000, discDropped('green', 2, 1)),
];

export const finished = () => [...playing(), gameWon('red', [], { reason: 'resignation' })];

export const voided = () => [...finished(), gameVoided('cheating')];

// Commands

export const actor = (playerId, expectedVersion) => ({ by: asPlayer(playerId), expectedVersion });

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

export const join = (playerId, expectedVersion) => (game, now) =>
  joinGame(game, actor(playerId, expectedVersion), now);

export const drop = (playerId, column, expectedVersion) => (game, now) =>
  dropDisc(game, actor(playerId, expectedVersion), column, now);

export const resign = (playerId, expectedVersion) => (game, now) =>
  resignGame(game, actor(playerId, expectedVersion), now);

export const cancel = (playerId, expectedVersion) => (game, now) =>
  cancelGame(game, actor(playerId, expectedVersion), now);

export const abort = (playerId, expectedVersion) => (game, now) =>
  abortGame(game, actor(playerId, expectedVersion), now);

export const draw = (playerId, action, expectedVersion) => (game, now) =>
  negotiateDraw(game, actor(playerId, expectedVersion), action, now);

export const voidFor = (reason, expectedVersion) => (game) =>
  voidGame(game, { by: ADMIN, expectedVersion }, reason);

export const unvoid = (expectedVersion) => (game) => unvoidGame(game, { by: ADMIN, expectedVersion });

// Events

export function gameCreated(settings = {}) {
  const data = { gameId: 'game', playerId: 'ola', color: 'red', ...CLASSIC, rated: true, invited: null };
  return { type: 'GameCreated', data: { ...data, rulesEdition: 3, ...settings } };
}

export const playerJoined = (playerId, color) => ({ type: 'PlayerJoined', data: { playerId, color } });

export const discDropped = (color, column, row) => ({ type: 'DiscDropped', data: { color, column, row } });

export const drawOffered = (color) => ({ type: 'DrawOffered', data: { color } });

export const drawDeclined = (color) => ({ type: 'DrawDeclined', data: { color } });

export const rematchOffered = (color) => ({ type: 'RematchOffered', data: { color, rematchId: 'rematch' } });

/** Asked for by Ola, who moved first last time. */
export const rematchCreated = (settings) =>
  gameCreated({ gameId: 'rematch', rematchOf: 'game', first: 'green', invited: 'jan', ...settings });

export const left = (red, green, event) => ({
  ...event,
  data: { ...event.data, remainingMs: { red, green } },
});

export const gameCancelled = (reason) => ({ type: 'GameCancelled', data: { reason } });

export const gameAborted = (color) => ({ type: 'GameCancelled', data: { reason: 'aborted', color } });

export const gameVoided = (reason) => ({ type: 'GameVoided', data: { reason } });

export const gameUnvoided = () => ({ type: 'GameUnvoided', data: {} });

const SUMMARY = {
  players: PLAYERS,
  first: 'red',
  ...CLASSIC,
  rated: true,
  moveCount: 0,
  opening: null,
  rulesEdition: 3,
};

export function gameWon(winner, line, facts) {
  return { type: 'GameWon', data: { ...SUMMARY, winner, reason: 'line', line: cells(...line), ...facts } };
}

export function gameDrawn(facts) {
  return { type: 'GameDrawn', data: { ...SUMMARY, reason: 'board-full', ...facts } };
}
