import type { RecordedWinner } from '#contract';
import { pathFrom } from './bracket.js';
import { findPairing, type Pairing, type SetGame, type Tournament } from './tournament.js';

/** A game at a real board, in its own terms: `first` is who began it. */
export interface BoardGame {
  readonly first: string;
  readonly second: string;
  readonly winner: RecordedWinner;
  readonly moves: readonly number[];
}

/** What must become of the recorded games, so that they stay those of the tournament's results. */
export interface RecordChanges {
  readonly records: readonly (BoardGame & { gameId: string; corrects?: string })[];
  readonly voided: readonly string[];
}

/** A pairing's players begin its games by turns. */
export function boardGameOf(pairing: Pairing, { score, moves = [] }: SetGame, place: number): BoardGame {
  const [players, begins] = [[pairing.first, String(pairing.second)], place % 2];
  const winners = ['second', 'draw', 'first'] as const;
  return {
    first: String(players[begins]),
    second: String(players[1 - begins]),
    winner: winners[2 * Number(score[begins])] as RecordedWinner,
    moves,
  };
}

export function recordedIdsOf({ result }: Pairing): string[] {
  return result?.games?.flatMap(({ gameId }) => gameId ?? []) ?? [];
}

/** Those that a new result of this pairing could correct or void. */
export function recordsAtStake(tournament: Tournament, id: number): string[] {
  const pairing = findPairing(tournament, id);
  return pairing ? [pairing, ...pathFrom(tournament, pairing)].flatMap(recordedIdsOf) : [];
}

/** By a new result of this pairing. */
export function recordChanges(before: Tournament, after: Tournament, id: number): RecordChanges {
  const [old, pairing] = [findPairing(before, id), findPairing(after, id)] as [Pairing, Pairing];
  const records = (pairing.result?.games ?? []).flatMap((game, place) => {
    const corrects = old.result?.games?.[place]?.gameId;
    if (!game.gameId || game.gameId === corrects) return [];
    return { ...boardGameOf(pairing, game, place), gameId: game.gameId, ...(corrects && { corrects }) };
  });
  const kept = new Set([...recordsAtStake(after, id), ...records.map(({ corrects }) => corrects)]);
  return { records, voided: recordsAtStake(before, id).filter((gameId) => !kept.has(gameId)) };
}
