import { ConnectionError, type Game, isProblem, type Registration } from '#client';
import { clientOf } from '../state/accounts.js';
import { knownGame, noteGame } from './use-game.js';

/** Plays a move on the board that its player has seen, whatever else has happened since, such as an offer of a draw. */
export async function sendMove(account: Registration, seen: Game, column: number): Promise<void> {
  const client = clientOf(account);
  const wasToMove = seen.turn !== null && seen.players[seen.turn]?.id === account.id;
  const isPlayedIn = (game?: Game): boolean => wasToMove && game?.moves[seen.moves.length] === column;

  for (let expectedVersion = seen.version; ;) {
    try {
      const changed = await client.dropDisc(seen.id, column, { expectedVersion });
      noteGame(changed, changed.events.at(-1));
      return;
    } catch (error) {
      if (error instanceof ConnectionError && isPlayedIn(knownGame(seen.id)?.game)) return;
      if (!isProblem(error, 'version-conflict')) throw error;
    }

    const now = await client.game(seen.id);
    noteGame(now);
    if (isPlayedIn(now)) return;
    if (!now.turn) throw new Error(`The game ended before your move in column ${column} arrived.`);
    if (now.moves.join() !== seen.moves.join())
      throw new Error(
        `The board changed before your move in column ${column} arrived, so it was not played.`,
      );
    expectedVersion = now.version;
  }
}
