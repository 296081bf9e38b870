import { Board, CLASSIC } from '#rules';
import { type Book, BOOK_DISCS, placeOf } from './book.js';
import { type Outcome, outcomeOf, REVERSED, SIGN } from './outcome.js';

interface Opening {
  readonly moves: readonly number[];
  readonly board: Board;
}

const START: Opening = { moves: [], board: Board.empty(CLASSIC) };

/**
 * One order of moves for each 7x6 position of this many discs that nobody has won, mirrors aside. Neighbours in the
 * list share their first moves, and so much of their search.
 */
export function openings(discs: number): (readonly number[])[] {
  const found: (readonly number[])[] = [];
  const seen = new Set<string>();

  function visit(opening: Opening): void {
    const { heights, colouring } = placeOf(opening.moves);
    const place = `${heights} ${colouring}`;
    if (seen.has(place)) return;
    seen.add(place);

    if (opening.moves.length === discs) found.push(opening.moves);
    else for (const next of sequels(opening)) if (next !== 'won') visit(next);
  }

  visit(START);
  return found;
}

/** Gives a book that has all its deepest positions the shallower ones, by minimax. */
export function fillBackwards(book: Book, opening = START): Outcome {
  const known = book.get(opening.moves);
  if (known) return known;
  if (opening.moves.length === BOOK_DISCS) throw new Error(`The book lacks ${opening.moves.join('')}.`);

  const signs = sequels(opening).map(
    (next) => SIGN[next === 'won' ? 'win' : REVERSED[fillBackwards(book, next)]],
  );
  const outcome = outcomeOf(Math.max(...signs));
  book.set(opening.moves, outcome);
  return outcome;
}

function sequels({ moves, board }: Opening): (Opening | 'won')[] {
  return board.openColumns.map((column) => {
    const drop = board.drop(column, moves.length % 2 === 0 ? 'red' : 'green');
    return drop.line ? 'won' : { moves: [...moves, column], board: drop.board };
  });
}
