import { CLASSIC } from '#rules';
import { BOOK_TEXT } from './book.generated.js';
import type { Outcome } from './outcome.js';
import { countBits } from './threats.js';

export const BOOK_DISCS = 8;

const LETTERS = { win: 'w', draw: 'd', loss: 'l' } as const;
const OUTCOMES: Partial<Record<string, Outcome>> = { w: 'win', d: 'draw', l: 'loss' };

/** For each number of discs, the ways to share them out: binary numbers with a 1 for each of the second player's. */
const COLOURINGS = Array.from({ length: BOOK_DISCS + 1 }, (_, discs) =>
  Array.from({ length: 2 ** discs }, (_, bits) => bits).filter((bits) => countBits(bits) === discs >> 1),
);

/**
 * The outcomes of 7x6 positions of up to eight discs, for the player to move. As text it has a line for each set of column
 * heights, with a letter for each colouring, or `-` where no game leads.
 */
export class Book {
  private readonly lines = new Map<string, string>();

  constructor(text = '') {
    for (const [, heights = '', letters = ''] of text.matchAll(/^(\d+) (.+)$/gm))
      this.lines.set(heights, letters);
  }

  get(moves: readonly number[]): Outcome | undefined {
    const colourings = COLOURINGS[moves.length];
    if (!colourings) return undefined;
    const { heights, colouring } = placeOf(moves);
    return OUTCOMES[this.lines.get(heights)?.[colourings.indexOf(colouring)] ?? '-'];
  }

  set(moves: readonly number[], outcome: Outcome): void {
    const colourings = COLOURINGS[moves.length];
    if (!colourings) throw new RangeError(`The book ends at ${BOOK_DISCS} discs.`);
    const { heights, colouring } = placeOf(moves);
    const line = this.lines.get(heights) ?? '-'.repeat(colourings.length);
    const index = colourings.indexOf(colouring);
    this.lines.set(heights, line.slice(0, index) + LETTERS[outcome] + line.slice(index + 1));
  }

  toString(): string {
    return Array.from(this.lines, (line) => line.join(' '))
      .sort()
      .join('\n');
  }
}

export const OPENING_BOOK = new Book(BOOK_TEXT);

/** It is the same for every order of moves that makes a position, or its mirror image. */
export function placeOf(moves: readonly number[]): { heights: string; colouring: number } {
  const stacks = Array.from({ length: CLASSIC.columns }, () => '');
  moves.forEach((column, turn) => (stacks[column - 1] = `${stacks[column - 1] ?? ''}${turn % 2}`));

  const [seen = '', mirrored = ''] = [stacks, stacks.toReversed()].map(
    (side) => `${side.map(({ length }) => length).join('')} 0${side.join('')}`,
  );
  const [heights = '', discs = ''] = (seen > mirrored ? seen : mirrored).split(' ');
  return { heights, colouring: Number.parseInt(discs, 2) };
}
