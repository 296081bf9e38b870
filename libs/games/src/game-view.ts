import type * as Wire from '#contract';
import type { PlayerId, RecordedGameEvent } from './domain/events.js';
import { colorToMove, type Game } from './domain/game.js';
import { describeEvent, describeGame, type Names } from './domain/sentences.js';
import type { GameChange } from './game.repository.js';

/** Whose names the views of a game need. */
export function playersOf({ players, invited }: Game): (PlayerId | null)[] {
  return [players.red, players.green, invited];
}

export function gameView(game: Game, names: Names): Wire.Game {
  const { columns, rows, connect } = game.board.shape;
  const player = (id: PlayerId | null): Wire.PlayerRef | null =>
    id ? { id, name: names.get(id) ?? null } : null;

  return {
    id: game.id,
    version: game.version,
    status: game.status,
    columns,
    rows,
    connect,
    rated: game.rated,
    voided: game.status === 'finished' && game.voided,
    first: game.first,
    turn: game.status === 'playing' ? colorToMove(game) : null,
    players: { red: player(game.players.red), green: player(game.players.green) },
    board: game.board.grid,
    moves: game.moves,
    result: game.status === 'finished' ? game.result : null,
    message: describeGame(game, names),
    invited: player(game.invited),
    drawOffer: null,
    clock: null,
    computer: null,
    rematchOf: null,
    rematchId: null,
    createdAt: game.createdAt,
    finishedAt: 'finishedAt' in game ? game.finishedAt : null,
  };
}

export function changeView({ state: game, events }: GameChange, names: Names): Wire.ChangedGame {
  return Object.assign(gameView(game, names), {
    events: events.map((event) => eventView(event, game, names)),
  });
}

export function eventView(event: RecordedGameEvent, game: Game, names: Names): Wire.GameEvent {
  const { version, type, data, at } = event;
  return { version, type, data, at, message: describeEvent(event, game, names) };
}
