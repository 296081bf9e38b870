import type { Layout } from './layout.js';

/** Finds the cells in which one more disc would complete a line. The answer is left in `low` and `high`. */
export class Threats {
  low = 0;
  high = 0;
  private readonly columnBits: number;
  private readonly lowBits: number;
  private readonly isFourWithinAWord: boolean;

  constructor(private readonly layout: Layout) {
    this.columnBits = layout.columnBits;
    this.lowBits = layout.lowBits;
    this.isFourWithinAWord = layout.shape.connect === 4 && 3 * (layout.columnBits + 1) < layout.lowBits;
  }

  /** The answer may include cells that are taken or off the board. */
  find(low: number, high: number): void {
    if (!this.isFourWithinAWord) {
      this.findAnyLength(low, high);
      return;
    }
    const { columnBits, lowBits } = this;
    let foundLow = (low << 1) & (low << 2) & (low << 3);
    let foundHigh = (high << 1) & (high << 2) & (high << 3);

    // A step of one column is a row, and one bit less or more is a diagonal.
    for (let one = columnBits - 1; one <= columnBits + 1; one++) {
      const two = one << 1;
      const three = two + one;

      let behind = low << one;
      let ahead = (low >>> one) | (high << (lowBits - one));
      foundLow |=
        (behind & (low << two) & ((low << three) | ahead)) |
        (ahead &
          ((low >>> two) | (high << (lowBits - two))) &
          ((low >>> three) | (high << (lowBits - three)) | behind));

      behind = (high << one) | (low >>> (lowBits - one));
      ahead = high >>> one;
      foundHigh |=
        (behind &
          ((high << two) | (low >>> (lowBits - two))) &
          ((high << three) | (low >>> (lowBits - three)) | ahead)) |
        (ahead & (high >>> two) & ((high >>> three) | behind));
    }
    this.low = foundLow;
    this.high = foundHigh;
  }

  /** For each place of the gap in a line, the cells that have a disc at all the other places. */
  private findAnyLength(low: number, high: number): void {
    const { columnBits, lowBits } = this;
    const { connect } = this.layout.shape;
    this.low = this.high = 0;

    for (const step of [1, columnBits - 1, columnBits, columnBits + 1]) {
      for (let gap = 0; gap < connect; gap++) {
        let lineLow = -1;
        let lineHigh = -1;
        for (let place = 0; place < connect && (lineLow | lineHigh) !== 0; place++) {
          if (place === gap) continue;
          const by = (gap - place) * step;
          lineLow &= shifted(low, by) | shifted(high, by + lowBits);
          lineHigh &= shifted(high, by) | shifted(low, by - lowBits);
        }
        this.low |= lineLow;
        this.high |= lineHigh;
      }
    }
  }
}

/** To the left, or for a negative count to the right. JavaScript would take the count modulo 32. */
function shifted(word: number, by: number): number {
  if (Math.abs(by) > 31) return 0;
  return by >= 0 ? word << by : word >>> -by;
}

export function countBits(word: number): number {
  let count = 0;
  for (let rest = word; rest !== 0; rest &= rest - 1) count++;
  return count;
}
