import { isClassic, type Shape } from '#rules';
import { OPENING_BOOK } from './book.js';
import { NEVER } from './budget.js';
import { Layout } from './layout.js';
import { Negamax } from './negamax.js';
import { type Outcome, SIGN } from './outcome.js';
import { Table } from './table.js';
import { Threats } from './threats.js';

/** `own` is the discs of the player to move. */
interface Position {
  readonly ownLow: number;
  readonly ownHigh: number;
  readonly allLow: number;
  readonly allHigh: number;
  readonly played: number;
}

/**
 * Exact scores, for the player to move: 0 for a draw, and otherwise plus or minus one more than the discs that the winner
 * has to spare. On 7x6 that is 22 less the winner's discs.
 *
 * A position is the columns played, from 1, which must be legal and must not have ended the game. What it learns from one
 * position serves the next. Each method may throw `OutOfTime`.
 */
export class Solver {
  private readonly layout: Layout;
  private readonly tables: readonly Table[];
  private readonly threats: Threats;
  private readonly negamax: Negamax;

  /**
   * A table takes 8 << bits bytes. Several share the game out in equal stages, so that what was costly to learn early is
   * not pushed out by the many cheap positions that come later.
   */
  constructor(
    readonly shape: Shape,
    tableBits: readonly number[] = [22],
    readonly book = isClassic(shape) ? OPENING_BOOK : undefined,
  ) {
    this.layout = new Layout(shape);
    this.tables = tableBits.map((bits) => new Table(bits));
    this.threats = new Threats(this.layout);
    this.negamax = new Negamax(this.layout, this.tables);
  }

  /** How many positions it has searched. */
  get nodes(): number {
    return this.negamax.nodes;
  }

  /** What it does next then depends on nothing that it did before. */
  forget(): void {
    this.negamax.nodes = 0;
    for (const table of this.tables) table.clear();
  }

  score(moves: readonly number[], isOutOfTime = NEVER): number {
    this.negamax.isOutOfTime = isOutOfTime;
    const position = this.positionOf(moves);
    const free = this.layout.cells - position.played;

    let [lower, upper] = [-(free >> 1) | 0, (free + 1) >> 1];
    while (lower < upper) {
      // Quick wins and losses are quick to prove or refute, so the guess leans away from a draw.
      const middle = (lower + upper) >> 1;
      const guess = middle <= 0 ? Math.min(middle, (lower / 2) | 0) : Math.max(middle, upper >> 1);
      const bound = this.bound(position, guess);
      if (bound <= guess) upper = bound;
      else lower = bound;
    }
    return lower;
  }

  /** The sign of the score, which takes far less search, and none in the book. */
  outcome(moves: readonly number[], isOutOfTime = NEVER): Outcome {
    const known = this.book?.get(moves);
    if (known) return known;

    this.negamax.isOutOfTime = isOutOfTime;
    const position = this.positionOf(moves);
    const bound = this.bound(position, 0);
    if (bound > 0) return 'win';
    return bound < 0 || this.bound(position, -1) < 0 ? 'loss' : 'draw';
  }

  /** The columns, from the middle outwards, that score at least this. Each is searched for only when asked for. */
  *bestColumns(moves: readonly number[], score: number, isOutOfTime = NEVER): Generator<number> {
    for (const column of this.layout.order)
      if (this.reaches(moves, column + 1, score, isOutOfTime)) yield column + 1;
  }

  /** Whether a column is open, and scores at least this. */
  reaches(moves: readonly number[], column: number, score: number, isOutOfTime = NEVER): boolean {
    this.negamax.isOutOfTime = isOutOfTime;
    const position = this.positionOf(moves);
    const next = this.drop(position, column - 1);
    if (next.allLow === position.allLow && next.allHigh === position.allHigh) return false;
    if (this.wins(position, next)) return true;

    const theirs = this.book?.get([...moves, column]);
    if (theirs && -SIGN[theirs] < Math.sign(score)) return false;
    if (theirs && theirs !== 'win' && -SIGN[theirs] >= score) return true;
    return this.bound(next, -score | 0) <= -score;
  }

  /** As `Negamax.search`, for any position. */
  private bound(position: Position, alpha: number): number {
    const { ownLow, ownHigh, allLow, allHigh, played } = position;
    const { cells, boardLow, boardHigh, bottomLow, bottomHigh } = this.layout;
    if (played === cells) return 0;

    const everyOpenCell = {
      allLow: allLow | ((allLow + bottomLow) & boardLow),
      allHigh: allHigh | ((allHigh + bottomHigh) & boardHigh),
    };
    if (this.wins(position, everyOpenCell)) return (cells - played + 1) >> 1;

    this.threats.find(ownLow ^ allLow, ownHigh ^ allHigh);
    const [dangerLow, dangerHigh] = [
      this.threats.low & boardLow & ~allLow,
      this.threats.high & boardHigh & ~allHigh,
    ];
    return this.negamax.search(ownLow, ownHigh, allLow, allHigh, dangerLow, dangerHigh, played, alpha);
  }

  /** Whether any disc that `next` adds would complete a line for the player to move. */
  private wins(
    { ownLow, ownHigh, allLow, allHigh }: Position,
    next: Pick<Position, 'allLow' | 'allHigh'>,
  ): boolean {
    this.threats.find(ownLow, ownHigh);
    return (
      ((this.threats.low & (next.allLow ^ allLow)) | (this.threats.high & (next.allHigh ^ allHigh))) !== 0
    );
  }

  /** A full column takes no disc. */
  private drop({ ownLow, ownHigh, allLow, allHigh, played }: Position, column: number): Position {
    const { layout } = this;
    return {
      ownLow: ownLow ^ allLow,
      ownHigh: ownHigh ^ allHigh,
      allLow: allLow | ((allLow + layout.bottomLow) & layout.columnLow(column)),
      allHigh: allHigh | ((allHigh + layout.bottomHigh) & layout.columnHigh(column)),
      played: played + 1,
    };
  }

  private positionOf(moves: readonly number[]): Position {
    const empty: Position = { ownLow: 0, ownHigh: 0, allLow: 0, allHigh: 0, played: 0 };
    return moves.reduce((position, column) => this.drop(position, column - 1), empty);
  }
}
