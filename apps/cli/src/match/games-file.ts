import {
  accessSync,
  closeSync,
  constants,
  openSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import type { Encounter } from '#contest';
import type { Shape } from '#rules';
import { MATCH_HEADER, matchCsv, type MatchGame } from '#sheets';
import { Failure, fileFailure } from '../failure.js';

/** In the order of the schedule. */
export function gamesOf(
  names: readonly string[],
  encounters: readonly Encounter[],
  shape: Shape,
): MatchGame[] {
  return encounters
    .toSorted((a, b) => a.index - b.index)
    .flatMap(({ pair, games }) =>
      games.map(({ fault, ...game }, side) => {
        const [first = '', second = ''] = (side === 0 ? pair : pair.toReversed()).map(
          (place) => names[place],
        );
        return { first, second, ...game, ...shape, fault: fault?.name };
      }),
    );
}

/** It changes nothing, so an earlier match's file lasts until there are games to replace it. */
export function requireGamesFile(path: string): void {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) {
      closeSync(openSync(path, 'a'));
      rmSync(realpathSync(path));
    } else if (stats.isDirectory()) throw new Failure(`Cannot write ${path}: it is a folder. Name a file.`);
    else if (stats.isFile() && stats.size > 0 && firstLineOf(path) !== MATCH_HEADER)
      throw new Failure(`${path} is not the games file of a match, so it is not overwritten. Name another.`);
    else accessSync(path, constants.W_OK);
  } catch (error) {
    throw fileFailure(`write ${path}`, error);
  }
}

export function writeGamesFile(path: string, games: readonly MatchGame[]): void {
  try {
    const file = openSync(path, 'w');
    try {
      for (const part of matchCsv(games)) writeFileSync(file, part);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw fileFailure(`write ${path}`, error);
  }
}

function firstLineOf(path: string): string | undefined {
  const [file, start] = [openSync(path, 'r'), Buffer.alloc(2 * MATCH_HEADER.length)];
  try {
    return new TextDecoder().decode(start.subarray(0, readSync(file, start))).split(/\r?\n/)[0];
  } finally {
    closeSync(file);
  }
}
