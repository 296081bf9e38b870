import { randomUUID } from 'node:crypto';
import { decideAgain, evolve } from '#games';
import { asPlayer } from '#principal';
import { FIRST_WINS } from './service.js';

/** Stores a whole game at a time in the past. Resolves with its id. */
export async function playAt(writer, time, [first, second], columns = FIRST_WINS, board = {}) {
  const [gameId, at] = [randomUUID(), new Date(time)];
  const setup = {
    gameId,
    color: 'red',
    columns: 7,
    rows: 6,
    connect: 4,
    rated: true,
    invited: null,
    ...board,
  };
  const commands = [
    [first, 'GameCreated', setup],
    [second, 'PlayerJoined', {}],
    ...columns.map((column, turn) => [[first, second][turn % 2], 'DiscDropped', { column }]),
  ];

  let game;
  for (const [actor, type, data] of commands) {
    const events = decideAgain(game, { type, data, at: at.toISOString() }, asPlayer(actor));
    const streams = [{ stream: `game-${gameId}`, expectedVersion: game?.version ?? 0, events }];
    await writer.append({ streams, at, actor, requestId: randomUUID() });
    for (const event of events)
      game = evolve(game, { ...event, version: (game?.version ?? 0) + 1, at: at.toISOString() });
  }
  return gameId;
}
