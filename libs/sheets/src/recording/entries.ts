import type { NameCheck, ReferencedRecordRequest } from '#client';
import type { SheetGame } from '../game-row.js';
import { timeOfPlay } from './order-of-play.js';
import { winnerByMoves } from './winner-by-moves.js';

export interface Entry {
  readonly game: SheetGame;
  readonly reference: string;
  /** Made when it is sent, since the requests of a whole file would not fit in memory. */
  readonly request: () => ReferencedRecordRequest;
}

/** By each spelling in the file. */
export type Directory = ReadonlyMap<string, NameCheck>;

export interface Referencing {
  readonly tz?: string;
  /** In hex. Node has its own, and a page that is served over plain HTTP has none. */
  readonly sha256: (text: string) => string;
}

/**
 * Takes the games in the file's order. A reference is final only once both players have ids.
 * References are stored, so any change to what is hashed would record every old file again.
 */
export function entriesOf(
  games: readonly SheetGame[],
  directory: Directory,
  { tz, sha256 }: Referencing,
  /** How many identical games there have been, by the reference of the first. */
  seen = new Map<string, number>(),
): Entry[] {
  function referenceOf(game: SheetGame): string {
    const { id, first, second, columns, rows, connect, moves, playedAt, winner } = game;
    const byMoves = winner && winnerByMoves(game);
    // The server does not judge a known reference, so a winner that contradicts the moves must change it.
    if (id && (!byMoves || byMoves === winner)) return id;
    const result = winner === byMoves ? [] : [winner];

    const players = [first, second].map(
      (name) => directory.get(name)?.player?.id ?? directory.get(name)?.key ?? name,
    );
    const facts = JSON.stringify([
      ...players,
      columns,
      rows,
      connect,
      [...moves],
      playedAt ?? null,
      ...result,
    ]);
    const ofFirst = sha256(`${facts}0`);
    const earlier = seen.get(ofFirst) ?? 0;
    seen.set(ofFirst, earlier + 1);
    return earlier === 0 ? ofFirst : sha256(`${facts}${earlier}`);
  }

  function requestOf(game: SheetGame, reference: string): ReferencedRecordRequest {
    const { line, id, first, second, moves, playedAt, ...rest } = game;
    return {
      ...rest,
      moves: [...moves],
      first: directory.get(first)?.player?.id ?? first,
      second: directory.get(second)?.player?.id ?? second,
      playedAt: playedAt && timeOfPlay(playedAt),
      tz,
      reference,
    };
  }

  return games.map((game) => {
    const reference = referenceOf(game);
    return { game, reference, request: () => requestOf(game, reference) };
  });
}
