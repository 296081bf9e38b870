import { Board, ColumnFull, ColumnOutOfRange, playMoves, type Shape } from '#rules';
import type { Entry } from './entries.js';

/** A digit for each move. */
export interface Written {
  readonly digits: string;
  /** A number after them that could be a score, or an outcome. */
  readonly score?: string;
  /** Whether that could as well be more moves, counted from 0 or from 1. */
  readonly isDoubtful?: boolean;
}

const NUMBERS = /^(\d+(?:(?:[\s,;]+|-)\d+)*)?(?:[\s,;]+(-\d+|win|draw|loss))?[\s,;]*$/i;

/** How positions are written for one board, with its columns counted from 0 or from 1. */
export class Notation {
  constructor(
    private readonly shape: Shape,
    private readonly firstColumn: 0 | 1,
  ) {}

  read({ text, isField, beside = {} }: Entry): Written {
    const { columns = this.shape.columns, rows = this.shape.rows, connect = this.shape.connect } = beside;
    const flags = (...sizes: unknown[]): string =>
      ['columns', 'rows', 'connect'].map((name, index) => `--${name} ${Number(sizes[index])}`).join(' ');
    if (flags(columns, rows, connect) !== flags(this.shape.columns, this.shape.rows, this.shape.connect))
      throw new Error(`It is on another board, which takes ${flags(columns, rows, connect)}.`);

    const bare = text.replace(/^\s*"?moves"?\s*:|["'[\]]/gi, '').replaceAll('\u2212', '-');
    const match = NUMBERS.exec(bare.trim());
    const groups = match?.[1]?.split(/\D+/) ?? [];
    const isListed = isField || text.includes('[');
    const areSingle = (numbers: string[]): boolean => numbers.every(({ length }) => length === 1);
    if (!match || (isListed ? match[2] || (groups.length > 1 && !areSingle(groups)) : groups.length === 0))
      throw new Error('A position is the columns played, like 4453, 4 4 5 3 or [4,4,5,3].');
    if (groups.length === 0 && beside.id !== undefined) throw new Error('That game has no move yet.');
    if (isListed || match[2]) return { digits: groups.join(''), score: match[2] };

    const [before, last = ''] = [groups.slice(0, -1), groups.at(-1)];
    const isApart = before.length === 1 || (before.length > 1 && areSingle(before) && last.length > 1);
    return isApart && this.couldBeScore(last)
      ? {
          digits: before.join(''),
          score: last,
          isDoubtful: Array.from(last, Number).every((digit) => digit <= this.shape.columns),
        }
      : { digits: groups.join('') };
  }

  /** As the solver takes them: from 1, legal, and with no winner yet. */
  movesOf(digits: string): number[] {
    const shift = 1 - this.firstColumn;
    const moves = Array.from(digits, (digit) => Number(digit) + shift);
    try {
      const played = [...playMoves(Board.empty(this.shape), moves)];
      if (played.at(-1)?.line)
        throw new Error(
          `The game is over: move ${played.length} wins it. Leave that out to solve the position before.`,
        );
    } catch (error) {
      if (!(error instanceof ColumnFull || error instanceof ColumnOutOfRange)) throw error;
      const advice = error.column === 0 ? ' If the columns count from 0, give --from-zero.' : '';
      throw new Error(error.message.replace(/\d+/g, (column) => String(Number(column) - shift)) + advice, {
        cause: error,
      });
    }
    return moves;
  }

  private couldBeScore(number: string): boolean {
    return !/^0./.test(number) && Number(number) <= (this.shape.columns * this.shape.rows + 1) / 2;
  }
}
