import { type IsOutOfTime, OutOfTime, unlessOutOfTime } from './budget.js';
import { type Field, WIN } from './field.js';

/** On a wide board, only this many of the most urgent columns are looked into. */
const BREADTH = 10;

/** So deep it always looks, however little time there is: it takes a win, stops one, and gives none away. */
const LEAST_DEPTH = 2;

export interface Candidate {
  readonly column: number;
  readonly urgency: number;
}

/** The open columns, from 0, with the most urgent first. */
export function candidatesOn(field: Field): Candidate[] {
  return Array.from({ length: field.shape.columns }, (_, column) => column)
    .filter((column) => field.isOpen(column))
    .map((column) => ({ column, urgency: field.urgency(column) }))
    .sort((a, b) => b.urgency - a.urgency);
}

/**
 * The column, from 0, that looks best after searching ever deeper, up to `maxDepth` discs or until time runs out. Each
 * column's value gets `noise()` added. The field may be left in any state.
 */
export function lookAhead(
  field: Field,
  maxDepth: number,
  isOutOfTime: IsOutOfTime,
  noise: () => number,
): number {
  const choices = worthTrying(candidatesOn(field)).map(({ column }) => ({ column, noise: noise() }));
  const free = field.shape.columns * field.shape.rows - field.played;

  for (let depth = LEAST_DEPTH; choices.length > 1 && depth <= Math.min(maxDepth, free); depth++) {
    const mayStop = depth > LEAST_DEPTH ? isOutOfTime : (): boolean => false;
    const best = unlessOutOfTime(() => {
      let [highest, index] = [-Infinity, 0];
      choices.forEach(({ column, noise }, place) => {
        const value = noise + valueOf(field, column, depth, highest - noise, Infinity, mayStop);
        if (value > highest) [highest, index] = [value, place];
      });
      return { index, isDecided: Math.abs(highest) > WIN / 2 };
    });
    if (!best) break;
    choices.unshift(...choices.splice(best.index, 1));
    if (best.isDecided) break;
  }
  return choices[0]?.column ?? 0;
}

/** A win or a block leaves no choice. */
function worthTrying(candidates: readonly Candidate[]): readonly Candidate[] {
  return candidates.slice(0, (candidates[0]?.urgency ?? 0) >= WIN / 2 ? 1 : BREADTH);
}

/** Alpha-beta: what a disc that does not win is worth to its player. */
function valueOf(
  field: Field,
  column: number,
  depth: number,
  alpha: number,
  beta: number,
  isOutOfTime: IsOutOfTime,
): number {
  field.drop(column);
  const value = depth === 1 ? -field.balance : -bestReply(field, depth - 1, -beta, -alpha, isOutOfTime);
  field.lift(column);
  return value;
}

function bestReply(
  field: Field,
  depth: number,
  alpha: number,
  beta: number,
  isOutOfTime: IsOutOfTime,
): number {
  if (isOutOfTime()) throw new OutOfTime();
  const candidates = worthTrying(candidatesOn(field));
  if (!candidates[0]) return 0;
  // A sooner win is a better one, by more than any noise.
  if (candidates[0].urgency >= WIN) return WIN - 1000 * field.played;

  let best = -Infinity;
  for (const { column } of candidates) {
    best = Math.max(best, valueOf(field, column, depth, Math.max(alpha, best), beta, isOutOfTime));
    if (best >= beta) break;
  }
  return best;
}
