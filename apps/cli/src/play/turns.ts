import { type ChangedGame, type DrawAction, type FourfoldClient, type Game, isProblem } from '#client';
import { durationText } from '#contract';
import { type Color, opponentOf } from '#rules';
import { Follower } from './follower.js';
import type { Table } from './seating.js';
import type { LocalPlayer } from './sign-in.js';
import type { Terminal } from './terminal.js';

const RENEW_MS = 5000;

const DRAW_WORDS = new Map<string, DrawAction>([
  ['draw', 'offer'],
  ['accept', 'accept'],
  ['decline', 'decline'],
]);

/** Who at this keyboard speaks next, and what for. */
interface Cue {
  readonly player: LocalPlayer;
  readonly to: 'move' | 'answer' | 'wait';
}

/** Plays until the game is finished or cancelled, and shows it after every change. */
export async function takeTurns({ game: start, players, renew }: Table, terminal: Terminal): Promise<Game> {
  const follower = new Follower(start, players[0].client);
  // If the server is away, the follower says so.
  const renewing = setInterval(() => void renew?.().catch(() => undefined), RENEW_MS);
  try {
    for (;;) {
      const { game, changed } = follower.look();
      terminal.show(game);
      if (game.status !== 'waiting') clearInterval(renewing);
      if (game.finishedAt !== null) return game;

      const cue = cueFor(game, players);
      if (
        game.turn &&
        game.drawOffer &&
        game.players[game.drawOffer]?.id !== cue.player.id &&
        cue.to !== 'answer'
      )
        terminal.say('Type "accept" or "decline". Your next move declines it too.');

      let expected = game;
      while (!changed.aborted) {
        const answer = await hear(cue, game, follower, terminal, changed);
        const after = answer === undefined ? undefined : await carryOut(answer, cue, game, terminal);
        if (!after) continue;
        follower.note(after);
        if (isOwnDoing(game, after)) expected = after;
        if (after.version > game.version) break;
      }
      // It would be played on a board that its player could not foresee.
      if (!isSameTurn(expected, follower.look().game)) terminal.dropTyping();
    }
  } finally {
    clearInterval(renewing);
    follower.close();
  }
}

function cueFor({ turn, drawOffer, players: seats }: Game, players: Table['players']): Cue {
  const at = (color: Color | null): LocalPlayer | undefined =>
    players.find((player) => color && player?.id === seats[color]?.id);
  const recipient = turn && drawOffer && at(drawOffer) && at(opponentOf(drawOffer));
  if (recipient) return { player: recipient, to: 'answer' };

  const mover = at(turn);
  return mover ? { player: mover, to: 'move' } : { player: players[0], to: 'wait' };
}

function hear(
  { player: { name }, to }: Cue,
  game: Game,
  follower: Follower,
  terminal: Terminal,
  changed: AbortSignal,
): Promise<string | undefined> {
  if (to === 'wait') return terminal.waitUntil(changed, { needsInput: game.status === 'waiting' });

  return terminal.askUntil(changed, () => {
    if (to === 'answer') return `${name}, accept or decline?`;
    const left = follower.timeLeftToMove();
    return `${name}${left === undefined ? '' : ` (${durationText(left)})`}, column (1-${game.columns}):`;
  });
}

/** Resolves with nothing if the player is to be heard again. */
async function carryOut(answer: string, cue: Cue, game: Game, terminal: Terminal): Promise<Game | undefined> {
  const { client } = cue.player;
  const word = answer.normalize('NFKC').toLowerCase();
  const action = DRAW_WORDS.get(word);
  try {
    if (word === 'resign') return await client.resign(game.id);
    if (word === 'abort') return await client.abortGame(game.id);
    if (action) return await client.draw(game.id, action);
    if (cue.to === 'move' && /^-?\d{1,9}$/.test(word)) return await dropAsShown(Number(word), game, client);
    terminal.say(advice(cue, game));
  } catch (error) {
    if (!isProblem(error) || ![409, 422].includes(error.status)) throw error;
    terminal.say(error.message);
  }
  return undefined;
}

/** On the board that the player saw, or not at all. An offer of a draw changes the version, but not the board. */
async function dropAsShown(column: number, shown: Game, client: FourfoldClient): Promise<Game> {
  try {
    return await client.dropDisc(shown.id, column, { expectedVersion: shown.version });
  } catch (error) {
    if (!isProblem(error, 'version-conflict')) throw error;
    const game = await client.game(shown.id);
    return game.version > shown.version && isSameTurn(shown, game) ? dropAsShown(column, game, client) : game;
  }
}

/** Only the reply to the player's own command has events. Its game may still hold a disc that somebody else has just dropped. */
function isOwnDoing(shown: Game, after: Game | ChangedGame): boolean {
  if (!('events' in after)) return false;
  const ownDiscs = after.events.filter(({ type }) => type === 'DiscDropped');
  return after.moves.length === shown.moves.length + ownDiscs.length;
}

function isSameTurn(before: Game, after: Game): boolean {
  return after.turn === before.turn && after.moves.length === before.moves.length;
}

function advice({ to }: Cue, { columns }: Game): string {
  if (to === 'answer') return 'Type "accept" or "decline".';
  return to === 'move'
    ? `That is not a column. Type a number from 1 to ${columns}, or "draw", "resign" or "quit".`
    : 'It is not your turn. Wait, or type "draw", "resign" or "quit".';
}
