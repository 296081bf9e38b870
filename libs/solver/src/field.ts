import type { Shape } from '#rules';

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

/** What an unblocked line is worth beyond its discs, by how many it lacks. */
const NEARLY = [0, 48, 8];

export const WIN = 1e9;

/** A board of any size for looking ahead on, which keeps count of each player's discs in every place that a line could be. */
export class Field {
  played = 0;
  /** How good it looks for the player to move. */
  balance = 0;
  private readonly heights: Uint8Array;
  /** By direction, then by the line's first cell, then by player. */
  private readonly counts: Uint8Array;
  private readonly gains: number[] = [];

  constructor(
    readonly shape: Shape,
    moves: readonly number[],
  ) {
    this.heights = new Uint8Array(shape.columns);
    this.counts = new Uint8Array(DIRECTIONS.length * shape.columns * shape.rows * 2);
    for (const column of moves) this.drop(column - 1);
  }

  /** Columns count from 0 here. */
  isOpen(column: number): boolean {
    return (this.heights[column] ?? Infinity) < this.shape.rows;
  }

  /** What a disc here builds and blocks. `WIN` or more if it completes a line, and half of that if it stops one. */
  urgency(column: number): number {
    const { connect } = this.shape;
    let urgency = 0;
    this.eachLine(column, (_, own, other) => {
      if (own === connect - 1) urgency = Math.max(urgency, WIN);
      else if (other === connect - 1) urgency = Math.max(urgency, WIN / 2);
      else urgency += this.gain(own, other);
    });
    return urgency;
  }

  drop(column: number): void {
    let gain = 0;
    this.eachLine(column, (slot, own, other) => {
      gain += this.gain(own, other);
      this.counts[slot] = own + 1;
    });
    this.gains.push(gain);
    this.balance = -(this.balance + gain);
    this.heights[column] = (this.heights[column] ?? 0) + 1;
    this.played++;
  }

  /** Takes back the last disc, which was in this column. */
  lift(column: number): void {
    this.played--;
    this.heights[column] = (this.heights[column] ?? 0) - 1;
    this.balance = -this.balance - (this.gains.pop() ?? 0);
    this.eachLine(column, (slot, own) => (this.counts[slot] = own - 1));
  }

  private gain(own: number, other: number): number {
    if (other === 0) return this.worth(own + 1) - this.worth(own);
    return own === 0 ? this.worth(other) : 0;
  }

  private worth(discs: number): number {
    return discs === 0 ? 0 : discs + (NEARLY[this.shape.connect - discs] ?? 0);
  }

  /** Each line through the column's lowest free cell, with the discs in it of the player to move and of the other. */
  private eachLine(column: number, visit: (slot: number, own: number, other: number) => void): void {
    const { columns, rows, connect } = this.shape;
    const row = this.heights[column] ?? 0;

    DIRECTIONS.forEach(([right, up], direction) => {
      for (let back = 0; back < connect; back++) {
        const x = column - back * right;
        const y = row - back * up;
        if (x < 0 || y < 0 || y >= rows) return;
        const endY = y + (connect - 1) * up;
        if (x + (connect - 1) * right >= columns || endY < 0 || endY >= rows) continue;

        const slot = ((direction * columns + x) * rows + y) * 2 + (this.played & 1);
        visit(slot, this.counts[slot] ?? 0, this.counts[slot ^ 1] ?? 0);
      }
    });
  }
}
