// What the two rivals share: Fourfold's rules as decide and evolve, and its routes for playing, on bare Fastify.
// A token is its player's id, and nothing is validated, hashed or projected.

import Fastify from 'fastify';
import { randomUUID } from 'node:crypto';
import { Board, CLASSIC } from '../dist/libs/rules/src/index.js';

const COLORS = ['red', 'green'];

export const initialState = () => ({ status: 'none', players: [], moves: [], board: Board.empty(CLASSIC) });

export function evolve(game, { type, data }) {
  switch (type) {
    case 'GameCreated':
      return { ...game, status: 'waiting', players: [data.playerId] };
    case 'PlayerJoined':
      return { ...game, status: 'playing', players: [...game.players, data.playerId] };
    case 'DiscDropped':
      return {
        ...game,
        board: game.board.drop(data.column, data.color).board,
        moves: [...game.moves, data.column],
      };
    default:
      return { ...game, status: 'finished', result: data };
  }
}

function dropDisc(game, playerId, column) {
  const turn = game.moves.length % 2;
  if (game.status !== 'playing' || game.players[turn] !== playerId) throw new Error('Not your turn.');

  const color = COLORS[turn];
  const { board, row, line } = game.board.drop(column, color);
  const dropped = { type: 'DiscDropped', data: { color, column, row } };
  if (line) return [dropped, { type: 'GameWon', data: { winner: color, line } }];
  return board.isFull ? [dropped, { type: 'GameDrawn', data: { winner: null } }] : [dropped];
}

/** `handle(gameId, decide)` applies the decision, and resolves with the game after it. */
export async function serveRival(handle) {
  async function command(id, request, decide) {
    const playerId = request.headers.authorization.slice('Bearer '.length);
    const { board, ...game } = await handle(id, (state) => decide(state, playerId));
    return { id, ...game, board: board.grid };
  }
  const record = (type) => (_, playerId) => [{ type, data: { playerId } }];

  const app = Fastify()
    .post('/v1/players', async () => ({ token: randomUUID() }))
    .post('/v1/games', (request) => command(randomUUID(), request, record('GameCreated')))
    .post('/v1/games/:id/join', (request) => command(request.params.id, request, record('PlayerJoined')))
    .post('/v1/games/:id/moves', (request) =>
      command(request.params.id, request, (game, playerId) => dropDisc(game, playerId, request.body.column)),
    );

  console.log(`Rival is serving at ${await app.listen({ host: '127.0.0.1', port: 0 })}`);
}
