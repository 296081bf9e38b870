import { Board, CLASSIC, COLORS, playMoves, type Shape } from '#rules';
import { OPENING_BOOK, openings } from '#solver';
import { type Random, seededRandom, shuffled } from './random.js';

/** The columns of the discs that a game is given, from 1. */
export type Opening = readonly number[];

const BALANCED_DISCS = [3, 4, 5];
const QUIET_DISCS = [2, 3, 4];

/** So many random openings in a row must be known, or not quiet, before a board is taken to have no others. */
const MOST_MISSES = 2000;

let drawn: Opening[] | undefined;

/** Whether it is a draw with best play on 7x6x4, by the book. */
export function isBalanced(opening: Opening): boolean {
  return BALANCED_DISCS.includes(opening.length) && OPENING_BOOK.get(opening) === 'draw';
}

/** For 7x6x4. No position comes again, or its mirror image, until all 479 have. A larger count only adds to the list. */
export function balancedOpenings(seed: string, count: number): Opening[] {
  const random = seededRandom(seed);
  drawn ??= BALANCED_DISCS.flatMap((discs) => openings(discs)).filter(isBalanced);
  const mirrored = (opening: Opening): Opening => opening.map((column) => CLASSIC.columns + 1 - column);
  return repeated(
    shuffled(drawn, random).map((opening) => (random() < 0.5 ? opening : mirrored(opening))),
    count,
  );
}

/** For any board: a few random discs, after which neither side has a line to complete. If it has none, games begin empty. */
export function quietOpenings(shape: Shape, seed: string, count: number): Opening[] {
  const random = seededRandom(seed);
  const found = new Map<string, Opening>();
  for (let misses = 0; found.size < count && misses < MOST_MISSES; misses++) {
    const { opening, board } = randomOpening(shape, random);
    const key = boardKey(board);
    if (found.has(key) || !isQuiet(board, opening)) continue;
    found.set(key, opening);
    misses = 0;
  }
  return repeated(found.size > 0 ? [...found.values()] : [[]], count);
}

export function repeated(list: readonly Opening[], count: number): Opening[] {
  return Array.from({ length: count }, (_, index) => list[index % list.length] as Opening);
}

/** The same for a board and its mirror image. */
export function boardKey({ grid }: Board): string {
  const mirror = grid.map((marks) => Array.from(marks).reverse().join(''));
  return [grid.join(), mirror.join()].sort().join();
}

/** Whether either side could complete a line with one disc. */
export function hasOpenLine(board: Board): boolean {
  return board.openColumns.some((column) => COLORS.some((color) => board.drop(column, color).line));
}

function randomOpening(shape: Shape, random: Random): { opening: Opening; board: Board } {
  const pick = (from: readonly number[]): number => Number(from[Math.floor(random() * from.length)]);
  const opening: number[] = [];
  let board = Board.empty(shape);
  for (const discs = pick(QUIET_DISCS); opening.length < discs && !board.isFull;) {
    const column = pick(board.openColumns);
    board = board.drop(column, opening.length % 2 === 0 ? 'red' : 'green').board;
    opening.push(column);
  }
  return { opening, board };
}

function isQuiet(board: Board, opening: Opening): boolean {
  const isOver = [...playMoves(Board.empty(board.shape), opening)].some(({ winner }) => winner);
  return !isOver && !hasOpenLine(board);
}
