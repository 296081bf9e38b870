import { createHash } from 'node:crypto';
import type { NameCheck, ReferencedRecordRequest } from '#client';
import type { SheetGame } from '#sheets';
import { timeOfPlay } from './order-of-play.js';
import { winnerByMoves } from './winner-by-moves.js';

export interface Entry {
  readonly game: SheetGame;
  readonly request: ReferencedRecordRequest;
}

/** By each spelling in the file. */
export type Directory = ReadonlyMap<string, NameCheck>;

/**
 * Takes the games in the file's order. A reference is final only once both players have ids.
 * References are stored, so any change to what is hashed would record every old file again.
 */
export function entriesOf(
  games: readonly SheetGame[],
  directory: Directory,
  tz: string | undefined,
): Entry[] {
  const seen = new Map<string, number>();

  function referenceOf(game: SheetGame): string {
    const { id, first, second, columns, rows, connect, moves, playedAt, winner } = game;
    const byMoves = winner && winnerByMoves(game);
    // The server does not judge a known reference, so a winner that contradicts the moves must change it.
    if (id && (!byMoves || byMoves === winner)) return id;
    const result = winner === byMoves ? [] : [winner];

    const players = [first, second].map(
      (name) => directory.get(name)?.player?.id ?? directory.get(name)?.key ?? name,
    );
    const facts = JSON.stringify([...players, columns, rows, connect, moves, playedAt ?? null, ...result]);
    const earlier = seen.get(facts) ?? 0;
    seen.set(facts, earlier + 1);
    return createHash('sha256').update(`${facts}${earlier}`).digest('hex');
  }

  return games.map((game) => {
    const { line, id, first, second, playedAt, ...rest } = game;
    const request = {
      ...rest,
      first: directory.get(first)?.player?.id ?? first,
      second: directory.get(second)?.player?.id ?? second,
      playedAt: playedAt && timeOfPlay(playedAt),
      tz,
      reference: referenceOf(game),
    };
    return { game, request };
  });
}
