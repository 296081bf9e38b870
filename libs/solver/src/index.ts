export { analyse, type Judgement, UNKNOWN } from './analysis.js';
export { Book, BOOK_DISCS, OPENING_BOOK } from './book.js';
export { unlessOutOfTime } from './budget.js';
export { isGood } from './good-move.js';
export { type KeptResults, keptResults, type Side } from './kept-results.js';
export { fillBackwards, openings } from './openings.js';
export { chooseColumn, type Level } from './opponent.js';
export type { Outcome } from './outcome.js';
export { Solver } from './solver.js';
