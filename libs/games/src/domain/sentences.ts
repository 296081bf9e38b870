import { type Color, opponentOf } from '#rules';
import type { GameCancelled, GameEvent, PlayerId } from './events.js';
import { colorToMove, type Game, type Result } from './game.js';

/** Names by player id. Events hold only ids, so sentences are made on reading. */
export type Names = ReadonlyMap<PlayerId | null, string>;

/** `game` is the game at this event or at any later one. */
export function describeEvent(event: GameEvent, game: Game, names: Names): string {
  switch (event.type) {
    case 'GameCreated': {
      const { color, columns, rows, connect, invited } = event.data;
      const board = `${counted(columns, 'column')} by ${counted(rows, 'row')}, with ${connect} in a line to win`;
      const invitation = invited ? `, and invited ${name(invited, names)}` : '';
      return `${seat(color, game, names)} created a game of ${board}${invitation}.`;
    }
    case 'PlayerJoined':
      return joined(game, names);
    case 'DiscDropped':
      return dropped(event.data.color, event.data.column, game, names);
    case 'GameWon':
      return ended(event.data, game, names);
    case 'GameDrawn':
      return ended({ ...event.data, winner: null, line: [] }, game, names);
    case 'GameCancelled':
      return cancelled(event.data.reason, game, names);
    case 'GameVoided':
      return `An admin voided the result (reason: ${event.data.reason}).`;
    case 'GameUnvoided':
      return 'An admin restored the result.';
  }
}

/** What happened last, and what comes next. */
export function describeGame(game: Game, names: Names): string {
  switch (game.status) {
    case 'waiting': {
      const awaited = game.invited ? `${name(game.invited, names)} to join` : 'an opponent';
      return `${seat(game.first, game, names)} is waiting for ${awaited}.`;
    }
    case 'playing':
      return `${lastMove(game, names)} ${seat(colorToMove(game), game, names)} to move.`;
    case 'finished': {
      const ending =
        ended(game.result, game, names) + (game.voided ? ' An admin has voided this result.' : '');
      return game.result.reason === 'resignation' ? ending : `${lastMove(game, names)} ${ending}`;
    }
    case 'cancelled':
      return cancelled(game.reason, game, names);
  }
}

function lastMove(game: Game, names: Names): string {
  const column = game.moves.at(-1);
  return column ? dropped(opponentOf(colorToMove(game)), column, game, names) : joined(game, names);
}

function joined(game: Game, names: Names): string {
  return `${seat(opponentOf(game.first), game, names)} joined the game.`;
}

function dropped(color: Color, column: number, game: Game, names: Names): string {
  return `${seat(color, game, names)} dropped a disc in column ${column}.`;
}

function ended({ reason, winner }: Result, game: Game, names: Names): string {
  switch (reason) {
    case 'line':
      return `${seat(winner, game, names)} wins with ${game.board.shape.connect} in a line.`;
    case 'resignation':
      return `${seat(opponentOf(winner), game, names)} resigned. ${seat(winner, game, names)} wins.`;
    case 'board-full':
      return 'The board is full. The game is a draw.';
  }
}

function cancelled(reason: GameCancelled['data']['reason'], game: Game, names: Names): string {
  return reason === 'declined'
    ? `${name(game.invited, names)} declined the invitation.`
    : `${seat(game.first, game, names)} cancelled the game.`;
}

function seat(color: Color, game: Game, names: Names): string {
  return `${name(game.players[color], names)} (${color})`;
}

function name(playerId: PlayerId | null, names: Names): string {
  return names.get(playerId) ?? 'A former player';
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
