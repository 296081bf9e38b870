import { balancedOpenings, type Opening, quietOpenings, repeated } from '#contest';
import { Board, isClassic, playMoves, type Shape } from '#rules';
import { readMoves } from '#sheets';
import { EXIT, Failure } from '../failure.js';
import { readText } from '../read-text.js';
import type { Shell } from '../shell.js';
import { Entries, type Entry } from '../solve/entries.js';

const MOST_KIB = 8192;

/** `kind` is `balanced`, `none`, or a file, whose positions are taken in their order. */
export async function openingsFor(
  kind: string,
  shape: Shape,
  seed: string,
  count: number,
  shell: Shell,
): Promise<Opening[]> {
  const word = kind.trim().toLowerCase();
  if (word === 'none') return repeated([[]], count);
  if (word === 'balanced')
    return isClassic(shape) ? balancedOpenings(seed, count) : quietOpenings(shape, seed, count);

  const lines = (await readText(kind, MOST_KIB, shell))
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/#.*/, ''));
  const entries = new Entries();
  const openings = entries.read(lines).map((entry) => openingIn(entry, shape, kind));
  entries.requireClosed();
  if (openings.length === 0)
    throw new Failure(`${kind} has no position. Write one on each line, like 4453.`, EXIT.wrongUsage);
  return repeated(openings, count);
}

function openingIn({ where, text }: Entry, shape: Shape, file: string): Opening {
  try {
    const notation = { columns: shape.columns, fromZero: false, fromZeroAdvice: 'add 1 to each' };
    const moves = readMoves(text.replace(/["']/g, '').trim(), notation);
    if ([...playMoves(Board.empty(shape), moves)].some(({ winner }) => winner))
      throw new Error('That game is over.');
    return moves;
  } catch (error) {
    throw new Failure(`${where} of ${file}: ${(error as Error).message}`, EXIT.wrongUsage);
  }
}
