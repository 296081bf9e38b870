import type { Shape } from '#rules';
import type { Terms } from './events.js';

/** The terms that a new game gets when these are asked for. With no list, every board may be rated. */
export function allowedTerms(terms: Terms, ratedBoards: readonly Shape[] | undefined): Terms {
  const isListed = ({ columns, rows, connect }: Shape): boolean =>
    columns === terms.columns && rows === terms.rows && connect === terms.connect;
  return !ratedBoards || ratedBoards.some(isListed) ? terms : { ...terms, rated: false };
}
