import { describe, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { ProblemError } from '#client';
import { takeTurns } from './turns.js';

it('asks nobody anything between a deciding disc and its result, though a draw is on offer', async () => {
  const seats = { red: { id: 'ola' }, green: { id: 'jan' } };
  const decided = {
    version: 10,
    status: 'playing',
    turn: null,
    drawOffer: 'red',
    players: seats,
    moves: [1],
    finishedAt: null,
  };
  const won = { ...decided, version: 11, status: 'finished', drawOffer: null, finishedAt: 'now' };
  const client = {
    withOptions: () => client,
    async *watchGame() {
      yield await Promise.resolve({ game: won });
    },
  };
  const said = [];
  const terminal = {
    show: () => undefined,
    dropTyping: () => undefined,
    say: (text) => said.push(text),
    waitUntil: (changed) => once(changed, 'abort').then(() => undefined),
    askUntil: (changed, question) => (said.push(question()), terminal.waitUntil(changed)),
  };
  const players = [seats.green, seats.red].map(({ id }) => ({ id, name: id, client }));

  expect(await takeTurns({ game: decided, players }, terminal)).toBe(won);
  expect(said).toEqual([]);
});

describe.each(['stream', 'reply'])('what is typed ahead, when the %s comes first', (first) => {
  const seats = { red: { id: 'ola' }, green: { id: 'jan' } };
  const shown = { version: 2, status: 'playing', turn: 'red', players: seats, moves: [], finishedAt: null };
  const over = { ...shown, version: 3, status: 'finished', turn: null, finishedAt: 'now' };

  /** What is left of the typing once its first line has been sent, and the game has ended. */
  async function leftAfter(typed, answers) {
    const [sent, streamed] = [new AbortController(), new AbortController()];
    const client = {
      withOptions: () => client,
      async *watchGame() {
        await once(sent.signal, 'abort');
        if (first === 'stream') yield { game: over };
        setImmediate(() => streamed.abort());
      },
      ...answers(() => (sent.abort(), once(streamed.signal, 'abort'))),
    };
    const terminal = {
      show: () => undefined,
      dropTyping: () => (typed.length = 0),
      askUntil: () => Promise.resolve(typed.shift()),
    };
    await takeTurns({ game: shown, players: [{ id: 'ola', name: 'Ola', client }] }, terminal);
    return typed;
  }

  it('is kept after a command of the player', async () => {
    const answers = (onTheWire) => ({ resign: () => onTheWire().then(() => ({ ...over, events: [] })) });

    expect(await leftAfter(['resign', 'y'], answers)).toEqual(['y']);
  });

  it('is dropped when something else has ended the turn', async () => {
    const conflict = new ProblemError({ status: 409, code: 'version-conflict', detail: '' }, null);
    const answers = (onTheWire) => ({
      dropDisc: () => onTheWire().then(() => Promise.reject(conflict)),
      game: () => Promise.resolve(over),
    });

    expect(await leftAfter(['4', '5'], answers)).toEqual([]);
  });
});

it('drops a column typed after "draw", if the opponent has moved just before the offer', async () => {
  const seats = { red: { id: 'ola' }, green: { id: 'jan' } };
  const shown = {
    version: 3,
    status: 'playing',
    turn: 'green',
    players: seats,
    moves: [4],
    finishedAt: null,
  };
  const offered = { ...shown, version: 5, turn: 'red', moves: [4, 1], drawOffer: 'red' };
  const over = { ...offered, version: 6, status: 'finished', turn: null, finishedAt: 'now' };
  const sent = [];
  const client = {
    withOptions: () => client,
    watchGame: () => [],
    draw: () => Promise.resolve({ ...offered, events: [{ type: 'DrawOffered' }] }),
    dropDisc: (_id, column) => (sent.push(column), Promise.resolve({ ...over, events: [] })),
  };
  const [typedAhead, typedOnSeeingTheBoard] = [['draw', '4'], '7'];
  const read = () => Promise.resolve(typedAhead.shift() ?? typedOnSeeingTheBoard);
  const terminal = {
    show: () => undefined,
    dropTyping: () => (typedAhead.length = 0),
    waitUntil: read,
    askUntil: read,
  };

  await takeTurns({ game: shown, players: [{ id: 'ola', name: 'Ola', client }] }, terminal);

  expect(sent).toEqual([7]);
});
