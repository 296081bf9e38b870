import type { Pairing, RecordedWinner, Tournament } from '#client';
import { playOut } from '../../admin/record/play-out.js';

/** How many more games a level pairing of a knockout may play. */
const TIE_BREAKS = 3;

const WINNERS = ['second', 'draw', 'first'] as const;

/** One game of a pairing. `winner` is a seat of the pairing, whoever began. */
export interface TypedGame {
  readonly winner: RecordedWinner;
  readonly moves: readonly number[];
}

/** Up to the first result that is not one played game, such as a forfeit or a total. */
export function gamesOf({ results }: Pairing): TypedGame[] {
  const games: TypedGame[] = [];
  for (const { score, forfeit, moves = [] } of results) {
    const [own = 0, other = 0] = score;
    const winner = WINNERS[2 * own];
    if (forfeit || own + other !== 1 || !winner) break;
    games.push({ winner, moves });
  }
  return games;
}

export function mostGames({ format, gamesPerPairing }: Tournament): number {
  return gamesPerPairing + (format === 'knockout' ? TIE_BREAKS : 0);
}

export function needsMore(tournament: Tournament, games: readonly TypedGame[]): boolean {
  const won = (seat: RecordedWinner): number => games.filter(({ winner }) => winner === seat).length;
  if (games.length >= mostGames(tournament)) return false;
  return games.length < tournament.gamesPerPairing || won('first') === won('second');
}

/** Without the tie-break games that a change has made needless. */
export function withGame(
  tournament: Tournament,
  games: readonly TypedGame[],
  place: number,
  game: TypedGame,
): TypedGame[] {
  const all = games.toSpliced(place, 1, game);
  const needed = all.findIndex((_, count) => !needsMore(tournament, all.slice(0, count)));
  return needed < 0 ? all : all.slice(0, needed);
}

/** Once its round is over, only a knockout's pairing can be opened again. */
export function mayStayOpen({ format, rulesEdition, status, round }: Tournament, pairing: Pairing): boolean {
  return (format === 'knockout' && rulesEdition > 1) || (status === 'running' && pairing.round === round);
}

/** With the seat that has won, if the moves end the game. An error, if they cannot be played. */
export function readMoves(
  { columns, rows, connect }: Tournament,
  place: number,
  text: string,
): { moves: number[]; winner?: RecordedWinner } | Error {
  if (/[^\d\s,]/.test(text)) return new Error('Write the moves as columns, like 4 4 5 3.');
  const moves = (text.match(columns > 9 ? /\d+/g : /\d/g) ?? []).map(Number);
  const sizes = { columns: String(columns), rows: String(rows), connect: String(connect) };
  const played = playOut({ board: 'custom', ...sizes, moves, color: 'red' });
  if (played instanceof Error) return played;

  const fitting = played.moves.length;
  if (fitting < moves.length)
    return new Error(
      played.winner
        ? `The game is over after move ${fitting}.`
        : `Move ${fitting + 1} cannot be played in column ${String(moves[fitting])}.`,
    );
  // In every other game, the first to move is the pairing's second.
  const { winner } = played;
  return { moves, winner: winner && place % 2 === 1 ? WINNERS[2 - WINNERS.indexOf(winner)] : winner };
}
