import { COMPUTER_ID, COMPUTER_NAME, isLimitPerMove, nameText, spanText } from '#contract';
import { type Color, opponentOf } from '#rules';
import { isBot } from './bots.js';
import type { GameCancelled, GameCreated, GameEvent, PlayerId, TimeControl } from './events.js';
import {
  colorToMove,
  creatorColor,
  type Ending,
  type Game,
  haveBothMoved,
  isDecidedByDisc,
  isGiven,
  isResultOnly,
  ownDiscsOf,
  turnOf,
} from './game.js';

/** Names by player id. Events hold only ids, so sentences are made on reading. */
export type Names = ReadonlyMap<PlayerId | null, string>;

export function nameOf(playerId: PlayerId | null, names: Names): string | null {
  return playerId === COMPUTER_ID ? COMPUTER_NAME : (names.get(playerId) ?? null);
}

/** `game` is the game at this event or at any later one. */
export function describeEvent(event: GameEvent, game: Game, names: Names): string {
  switch (event.type) {
    case 'GameCreated':
      return created(event.data, game, names);
    case 'PlayerJoined':
      return joined(game, names);
    case 'DiscDropped':
      return (isGiven(game, event.data) ? given : dropped)(event.data.color, event.data.column, game, names);
    case 'DrawOffered':
      return `${seat(event.data.color, game, names)} offered a draw.`;
    case 'DrawDeclined':
      return `${seat(event.data.color, game, names)} declined the draw.`;
    case 'GameWon':
      return ended(event.data, game, names);
    case 'GameDrawn':
      return ended({ ...event.data, winner: null }, game, names);
    case 'GameCancelled':
      return cancelled(event.data, game, names);
    case 'RematchOffered':
      return `${seat(event.data.color, game, names)} asked for a rematch.`;
    case 'GameVoided':
      if (event.data.correctedBy) return 'An admin corrected the game, and the correction took its place.';
      return `An admin voided the result (reason: ${event.data.reason}).`;
    case 'GameUnvoided':
      return 'An admin restored the result.';
  }
}

/** What happened last, and what comes next. */
export function describeGame(game: Game, names: Names): string {
  if (!game.recorded) return stateOf(game, names);
  const without = game.status === 'finished' && isResultOnly(game) ? ', without its moves' : '';
  return `${stateOf(game, names)} An admin recorded this game after it was played${without}.`;
}

function stateOf(game: Game, names: Names): string {
  switch (game.status) {
    case 'waiting': {
      const awaited = game.invited ? `${name(game.invited, game, names)} to join` : 'an opponent';
      return `${seat(creatorColor(game), game, names)} is waiting for ${awaited}.`;
    }
    case 'playing': {
      const turn = turnOf(game);
      if (!turn) return lastMove(game, names);
      const offer = game.drawOffer ? ` ${seat(game.drawOffer, game, names)} offers a draw.` : '';
      return `${lastMove(game, names)}${offer} ${seat(turn, game, names)} to move.`;
    }
    case 'finished': {
      const cause = isResultOnly(game)
        ? 'a result with no moves did not count when it was entered'
        : 'it ended before both players had dropped a disc';
      const unrated = game.wasRated ? ` The game is unrated, since ${cause}.` : '';
      const fate = game.correctedBy
        ? 'corrected this game, and the correction has taken its place'
        : 'voided this result';
      const voided = game.voided ? ` An admin has ${fate}.` : '';
      const ending = ended(game.result, game, names) + unrated + voided;
      return isDecidedByDisc(game.result) ? `${lastMove(game, names)} ${ending}` : ending;
    }
    case 'cancelled':
      return cancelled(game, game, names);
  }
}

function created(setup: GameCreated['data'], game: Game, names: Names): string {
  const { color, columns, rows, connect, invited, clock, rematchOf } = setup;
  const board = `${counted(columns, 'column')} by ${counted(rows, 'row')}, with ${connect} in a line to win`;
  const pair = `${seat(color, game, names)} and ${name(invited, game, names)} (${opponentOf(color)})`;
  if (game.corrects) return `An admin corrected a record to a game of ${board}, between ${pair}.`;
  if (game.recorded)
    return `An admin recorded a ${game.tournament ? 'tournament’s ' : ''}game of ${board}, between ${pair}.`;

  const time = clock ? ` and ${timeAllowed(clock)}` : '';
  const opening = game.opening ? `, from an opening of ${game.opening.length} discs` : '';
  if (game.tournament) return `A tournament paired ${pair}, for a game of ${board}${time}${opening}.`;
  const invitation = invited ? `, and invited ${name(invited, game, names)}` : '';
  return `${seat(color, game, names)} created a ${rematchOf ? 'rematch' : 'game'} of ${board}${time}${invitation}.`;
}

function timeAllowed(clock: TimeControl): string {
  const { initialSeconds, incrementSeconds, maxSeconds } = clock;
  const span = (seconds: number): string => longSpan(seconds) ?? counted(seconds, 'second');
  if (isLimitPerMove(clock)) return `${span(initialSeconds)} a move`;
  if (!incrementSeconds) return `${span(initialSeconds)} each`;

  const most = maxSeconds ? `, up to ${span(maxSeconds)}` : '';
  return `${span(initialSeconds)} each plus ${longSpan(incrementSeconds) ?? incrementSeconds} a move${most}`;
}

/** From an hour on, seconds cannot be read. */
function longSpan(seconds: number): string | undefined {
  return seconds >= 3600 ? spanText(seconds * 1000) : undefined;
}

function lastMove(game: Game, names: Names): string {
  const column = game.moves.at(-1);
  if (!column) return joined(game, names);
  return (ownDiscsOf(game) > 0 ? dropped : given)(opponentOf(colorToMove(game)), column, game, names);
}

function joined(game: Game, names: Names): string {
  const isMixed = game.bots?.length === 1 && !game.computer;
  const unrated = isMixed ? ' A game between a bot and a person is unrated.' : '';
  return `${seat(opponentOf(creatorColor(game)), game, names)} joined the game.${unrated}`;
}

function dropped(color: Color, column: number, game: Game, names: Names): string {
  return `${seat(color, game, names)} dropped a disc in column ${column}.`;
}

function given(color: Color, column: number, game: Game, names: Names): string {
  return `The opening gave ${seat(color, game, names)} a disc in column ${column}.`;
}

function ended(ending: Ending, game: Game, names: Names): string {
  const { reason, winner } = ending;
  switch (reason) {
    case 'line':
      return `${seat(winner, game, names)} wins with ${game.board.shape.connect} in a line.`;
    case 'resignation': {
      const left = ending.withdrew ? 'withdrew from the tournament' : 'resigned';
      return `${seat(opponentOf(winner), game, names)} ${left}. ${seat(winner, game, names)} wins.`;
    }
    case 'timeout':
      if (winner && game.tournament && !haveBothMoved(game))
        return `${seat(opponentOf(winner), game, names)} did not drop a first disc in time, and forfeits. ${seat(winner, game, names)} wins.`;
      return winner
        ? `${seat(opponentOf(winner), game, names)} ran out of time. ${seat(winner, game, names)} wins.`
        : drawnOnTime(game, names);
    case 'adjudication':
      if (game.recorded) return winner ? `${seat(winner, game, names)} wins.` : 'The game is a draw.';
      return winner
        ? `An admin ended the game. ${seat(winner, game, names)} wins.`
        : 'An admin ended the game as a draw.';
    case 'agreement':
      return 'The players agreed to a draw.';
    case 'board-full':
      return 'The board is full. The game is a draw.';
  }
}

function drawnOnTime(game: Game, names: Names): string {
  const late = colorToMove(game);
  return `${seat(late, game, names)} ran out of time, but ${seat(opponentOf(late), game, names)} could not have made a line. The game is a draw.`;
}

function cancelled({ reason, color }: GameCancelled['data'], game: Game, names: Names): string {
  switch (reason) {
    case 'aborted':
      return `${seat(color as Color, game, names)} aborted the game.`;
    case 'annulled':
      return color
        ? `${seat(color, game, names)} withdrew from the tournament. The game is cancelled.`
        : 'An admin cancelled the game.';
    case 'withdrawn':
      return `${seat(creatorColor(game), game, names)} cancelled the game.`;
    case 'declined':
      return `${name(game.invited, game, names)} declined the invitation.`;
    case 'expired':
      return 'Nobody joined in time. The game is cancelled.';
    case 'timeout':
      if (game.tournament)
        return `${seat(colorToMove(game), game, names)} did not drop a first disc in time, and ${seat(opponentOf(colorToMove(game)), game, names)} ${color ? 'left the tournament' : 'stayed away too'}. Both forfeit.`;
      return `${seat(colorToMove(game), game, names)} ran out of time before their first move. The game is cancelled.`;
  }
}

function seat(color: Color, game: Game, names: Names): string {
  return `${name(game.players[color], game, names)} (${color})`;
}

function name(playerId: PlayerId | null, game: Game, names: Names): string {
  return nameText({ name: nameOf(playerId, names), bot: isBot(game, playerId) || undefined });
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
