import { expect, it } from '@jest/globals';
import { once } from 'node:events';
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
