import { Board } from '#rules';
import type { GameCreated, RecordedGameEvent } from './events.js';
import type { FinishedGame, Game, PlayingGame, Result, WaitingGame } from './game.js';

/** Whatever it throws is a fault in the log or the code, and so must not pass for a refusal of the caller's move. */
export function evolve(game: Game | undefined, event: RecordedGameEvent): Game {
  try {
    return next(game, event);
  } catch (cause) {
    throw new Error(
      `A game cannot fold ${event.type} (version ${event.version}): ${(cause as Error).message}`,
      { cause },
    );
  }
}

function next(game: Game | undefined, event: RecordedGameEvent): Game {
  const { version, at } = event;

  switch (event.type) {
    case 'GameCreated':
      if (game) throw new Error('it exists already.');
      return created(event, version, at);

    case 'PlayerJoined': {
      const waiting = mustBe('waiting', game);
      const players = { ...waiting.players, [event.data.color]: event.data.playerId };
      return { ...waiting, version, status: 'playing', players: players as PlayingGame['players'] };
    }
    case 'DiscDropped': {
      const playing = mustBe('playing', game);
      const { board } = playing.board.drop(event.data.column, event.data.color);
      return { ...playing, version, board, moves: playing.moves.concat(event.data.column) };
    }
    case 'GameWon': {
      const { winner, reason, line } = event.data;
      return finished(game, event, { winner, reason, line });
    }
    case 'GameDrawn':
      return finished(game, event, { winner: null, reason: event.data.reason, line: [] });

    case 'GameCancelled': {
      const { reason } = event.data;
      return { reason, finishedAt: at, ...mustBe('waiting', game), version, status: 'cancelled' };
    }
    case 'GameVoided':
    case 'GameUnvoided':
      return { ...mustBe('finished', game), version, voided: event.type === 'GameVoided' };

    default:
      throw new Error('unknown event type.', { cause: event satisfies never });
  }
}

export function replay(history: readonly RecordedGameEvent[]): Game | undefined {
  return history.reduce<Game | undefined>(evolve, undefined);
}

function created({ data }: GameCreated, version: number, createdAt: string): WaitingGame {
  const { gameId: id, playerId, color: first, rated, invited } = data;
  const players = { red: null, green: null, [first]: playerId };
  const board = Board.empty(data);
  return { id, version, status: 'waiting', board, rated, first, players, invited, moves: [], createdAt };
}

function finished(game: Game | undefined, event: RecordedGameEvent, result: Result): FinishedGame {
  const { version, at: finishedAt } = event;
  return {
    result,
    voided: false,
    finishedAt,
    ...mustBe('playing', game),
    version,
    status: 'finished',
  };
}

function mustBe<Status extends Game['status']>(
  status: Status,
  game: Game | undefined,
): Extract<Game, { status: Status }> {
  if (game?.status !== status) throw new Error(`it must be ${status}.`);
  return game as Extract<Game, { status: Status }>;
}
