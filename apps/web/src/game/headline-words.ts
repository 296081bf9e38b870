import type { Color, Game, GameEvent, GameResult } from '#client';
import { nameText } from '#contract';
import { COLORS, opponentOf } from '#rules';
import { ownDiscsOf } from './own-discs.js';
import type { Opponent } from './use-presence.js';

/** A longer one would take a second line on a phone, and move a player's buttons at each turn. */
const LONGEST_NAME = 16;

export interface Words {
  readonly title: string;
  readonly reason?: string;
}

/** `own` is the colour of the one player who is spoken to. A spectator has none, nor have two at one screen. */
export function wordsOf(game: Game, own: Color | undefined, event?: GameEvent | null): Words {
  if (game.status === 'waiting') return waiting(game, own);
  if (game.status === 'playing') return playing(game, own, event);
  if (!game.result) return { title: 'Cancelled', reason: withoutColors(game.message, game) };
  if (game.correctedBy) return { title: 'Result corrected', reason: 'The correction counts in its place' };
  if (game.voided) return { title: 'Result voided', reason: 'This game counts for nobody' };

  const { winner } = game.result;
  const decided = (color: Color): string =>
    own && own !== color ? 'You lost' : `${who(game, color, own)} won`;
  return {
    title: winner ? decided(winner) : 'Draw',
    reason:
      event?.type === 'RematchOffered'
        ? `${who(game, event.data.color, own)} asked for a rematch`
        : causeOf(game, game.result, own),
  };
}

/** The same, with news of an opponent who has gone or is back. A player's own move stays the title. */
export function withPresence(words: Words, game: Game, opponent: Opponent | undefined): Words {
  if (!opponent || opponent.state === 'here') return words;
  const news = `${who(game, opponent.color)} ${opponent.state === 'gone' ? 'has gone' : 'is back'}`;
  return opponent.state === 'gone' && game.turn === opponent.color
    ? { title: news, reason: adviceOf(game) }
    : { title: words.title, reason: words.reason ?? news };
}

function adviceOf(game: Game): string {
  if (ownDiscsOf(game) < 2)
    return game.tournamentId ? 'Wait: they forfeit if they stay away' : 'You can wait, or abort the game';
  return game.clock ? 'Wait: their clock is running' : 'You can leave: the game is kept under Play';
}

function who({ players }: Game, color: Color, own?: Color): string {
  return color === own ? 'You' : nameText(players[color] ?? { name: null });
}

function whose(game: Game, color: Color, own: Color | undefined): string {
  if (color === own) return 'Your';
  const name = who(game, color);
  return own && name.length > LONGEST_NAME ? 'Their' : `${name}’s`;
}

function waiting(game: Game, own: Color | undefined): Words {
  const host = game.players.red ? 'red' : 'green';
  if (own !== host) return { title: `${who(game, host)} wants to play` };
  return { title: `Waiting for ${game.invited ? nameText(game.invited) : 'an opponent'}` };
}

function playing(game: Game, own: Color | undefined, event?: GameEvent | null): Words {
  const { turn, drawOffer } = game;
  const title = !turn ? 'Live game' : `${whose(game, turn, own)} move`;
  if (drawOffer) return { title, reason: `${who(game, drawOffer, own)} offered a draw` };
  if (event?.type !== 'DrawDeclined') return { title };
  return { title, reason: `${who(game, event.data.color, own)} declined the draw` };
}

function causeOf(game: Game, { winner, reason }: GameResult, own: Color | undefined): string {
  const loser = winner && who(game, opponentOf(winner), own);
  switch (reason) {
    case 'line':
      return `${game.connect} in a line`;
    case 'board-full':
      return 'The board is full';
    case 'agreement':
      return 'By agreement';
    case 'resignation':
      // Only the service's sentence tells a resignation from a withdrawal.
      return game.tournamentId ? withoutColors(game.message, game) : `${loser} resigned`;
    case 'timeout':
      if (!loser) return 'Time ran out, but the other side could not win';
      return game.tournamentId && ownDiscsOf(game) < 2
        ? `${loser} dropped no first disc in time`
        : `${loser} ran out of time`;
    case 'adjudication':
      return game.recorded ? 'As it was recorded' : 'An admin ended the game';
  }
}

function withoutColors(sentence: string, game: Game): string {
  return COLORS.reduce(
    (text, color) => text.split(`${who(game, color)} (${color})`).join(who(game, color)),
    sentence,
  );
}
