import { Board } from '#rules';
import type { GameCreated, GameDrawn, GameWon, RecordedGameEvent, Timed } from './events.js';
import type { FinishedGame, Game, PlayingGame, Result, WaitingGame } from './game.js';

type WithMove = (moves: readonly number[], column: number) => readonly number[];

/** Whatever it throws is a fault in the log or the code, and so must not pass for a refusal of the caller's move. */
export function evolve(game: Game | undefined, event: RecordedGameEvent): Game {
  return step(game, event, (moves, column) => moves.concat(column));
}

/**
 * Nobody sees the games in between, so they share one list of moves. Copying it for each disc, as `evolve` does, makes the
 * time grow with the square of a game's length: the longest game on 100x100 takes eight times as long to fold.
 */
export function replay(history: readonly RecordedGameEvent[], from?: Game): Game | undefined {
  let own: number[] | undefined;
  const withMove: WithMove = (moves, column) => {
    if (own) own.push(column);
    return (own ??= moves.concat(column));
  };
  return history.reduce((game, event) => step(game, event, withMove), from);
}

function step(game: Game | undefined, event: RecordedGameEvent, withMove: WithMove): Game {
  try {
    return readClock(next(game, event, withMove), event);
  } catch (cause) {
    throw new Error(
      `A game cannot fold ${event.type} (version ${event.version}): ${(cause as Error).message}`,
      { cause },
    );
  }
}

function next(game: Game | undefined, event: RecordedGameEvent, withMove: WithMove): Game {
  const { version, at } = event;

  switch (event.type) {
    case 'GameCreated':
      if (game) throw new Error('it exists already.');
      return created(event, version, at);

    case 'PlayerJoined': {
      const waiting = mustBe('waiting', game);
      const { playerId, color, bot, rated = waiting.rated } = event.data;
      const players = { ...waiting.players, [color]: playerId };
      return {
        ...waiting,
        version,
        status: 'playing',
        players: players as PlayingGame['players'],
        ...(waiting.unlisted && { unlisted: undefined }),
        ...(bot && { bots: [...(waiting.bots ?? []), playerId] }),
        rated,
        countedFrom: at,
      };
    }
    case 'DiscDropped': {
      const playing = mustBe('playing', game);
      const { column, color } = event.data;
      const { board } = playing.board.drop(column, color);
      const moves = withMove(playing.moves, column);
      const drawOffer = playing.drawOffer === color ? color : null;
      // Node 20 takes three times as long to spread a copy of a copy.
      return Object.assign({}, playing, {
        version,
        board,
        moves,
        countedFrom: at,
        drawOffer,
        haveOffered: [],
      });
    }
    case 'DrawOffered': {
      const playing = mustBe('playing', game);
      const { color } = event.data;
      return { ...playing, version, drawOffer: color, haveOffered: playing.haveOffered.concat(color) };
    }
    case 'DrawDeclined':
      return { ...mustBe('playing', game), version, drawOffer: null };

    case 'GameWon': {
      const { winner, reason, line, withdrew } = event.data;
      return finished(game, event, { winner, reason, line, ...(withdrew && { withdrew }) });
    }
    case 'GameDrawn':
      return finished(game, event, { winner: null, reason: event.data.reason, line: [] });

    case 'GameCancelled': {
      const { reason, color } = event.data;
      const isInPlay =
        reason === 'annulled' ? game?.status === 'playing' : reason === 'timeout' || reason === 'aborted';
      const unfinished = mustBe(isInPlay ? 'playing' : 'waiting', game);
      return {
        reason,
        ...(color && { color }),
        finishedAt: at,
        ...unfinished,
        version,
        status: 'cancelled',
        drawOffer: null,
      };
    }
    case 'RematchOffered':
      return { ...mustBe('finished', game), version, rematchId: event.data.rematchId };

    case 'GameVoided': {
      const { correctedBy } = event.data;
      return { ...mustBe('finished', game), version, voided: true, ...(correctedBy && { correctedBy }) };
    }
    case 'GameUnvoided':
      return { ...mustBe('finished', game), version, voided: false };

    default:
      throw new Error('unknown event type.', { cause: event satisfies never });
  }
}

function created({ data }: GameCreated, version: number, at: string): WaitingGame {
  const { gameId: id, playerId, color, first = color, rated, invited, clock, rematchOf = null } = data;
  const initialMs = (clock?.initialSeconds ?? 0) * 1000;
  return {
    id,
    version,
    status: 'waiting',
    board: Board.empty(data),
    rated,
    first,
    players: { red: null, green: null, [color]: playerId },
    invited,
    ...(data.unlisted && { unlisted: true }),
    ...(data.bots && { bots: data.bots }),
    moves: [],
    ...(data.openingMoves && { opening: data.openingMoves }),
    clock: clock ? { ...clock, remainingMs: { red: initialMs, green: initialMs } } : null,
    countedFrom: at,
    drawOffer: null,
    haveOffered: [],
    computer: data.computer ?? null,
    rematchOf,
    rematchId: null,
    ...(data.declinedBefore && { declinedBefore: data.declinedBefore }),
    ...(data.tournamentId && {
      tournament: {
        id: data.tournamentId,
        ...(data.showUpSeconds && { showUpMs: data.showUpSeconds * 1000 }),
        ...(data.tournamentEdition && { edition: data.tournamentEdition }),
      },
    }),
    ...(data.playedAt && { recorded: true }),
    ...(data.corrects && { corrects: data.corrects }),
    createdAt: data.playedAt ?? at,
  };
}

function readClock(game: Game, { data, at }: RecordedGameEvent): Game {
  const { remainingMs } = data as Timed;
  return game.clock && remainingMs
    ? { ...game, clock: { ...game.clock, remainingMs }, countedFrom: at }
    : game;
}

function finished(
  game: Game | undefined,
  event: RecordedGameEvent & (GameWon | GameDrawn),
  result: Result,
): FinishedGame {
  const [version, finishedAt] = [event.version, event.data.playedAt ?? event.at];
  const playing = mustBe('playing', game);
  return {
    result,
    voided: false,
    finishedAt,
    ...playing,
    version,
    status: 'finished',
    drawOffer: null,
    // The event says so, and not the number of discs: an early ending that was stored as rated stands.
    ...(playing.rated && !event.data.rated && { rated: false, wasRated: true }),
  };
}

function mustBe<Status extends Game['status']>(
  status: Status,
  game: Game | undefined,
): Extract<Game, { status: Status }> {
  if (game?.status !== status) throw new Error(`it must be ${status}.`);
  return game as Extract<Game, { status: Status }>;
}
