import type { Layout } from './layout.js';
import { Threats } from './threats.js';

/** A limit that tells nothing. */
const NONE = 64;

/**
 * On a board of an even height, the player who has just moved can claim every cell of an even row that is not open yet:
 * they answer a disc below one by playing on top of it, and any other disc in another open cell that is not below one.
 *
 * That always comes out even for the second player. For the first it does if they claim the odd rows of one column
 * instead, and the game ends there: so they need a winning cell on an odd row.
 */
export class FollowUp {
  private readonly threats: Threats;
  private readonly oddLow: number;
  private readonly oddHigh: number;

  constructor(private readonly layout: Layout) {
    this.threats = new Threats(layout);
    // A third of a full column is its odd rows: 0b111111 / 3 = 0b010101.
    this.oddLow = ((layout.boardLow >>> 0) / 3) | 0;
    this.oddHigh = ((layout.boardHigh >>> 0) / 3) | 0;
  }

  /** The most that the player to move can score against that. The arguments are those of `Negamax.search`. */
  limit(
    ownLow: number,
    ownHigh: number,
    allLow: number,
    allHigh: number,
    dangerLow: number,
    dangerHigh: number,
    played: number,
  ): number {
    const { bottomLow, bottomHigh, boardLow, boardHigh } = this.layout;
    const laterLow = boardLow & ~(allLow | (allLow + bottomLow));
    const laterHigh = boardHigh & ~(allHigh | (allHigh + bottomHigh));
    let claimedLow = laterLow & ~this.oddLow;
    let claimedHigh = laterHigh & ~this.oddHigh;

    if (played & 1) {
      const winningLow = dangerLow & laterLow & this.oddLow;
      const winningHigh = dangerHigh & laterHigh & this.oddHigh;
      if (winningLow !== 0) claimedLow ^= laterLow & this.columnOf(winningLow);
      else if (winningHigh !== 0) claimedHigh ^= laterHigh & this.columnOf(winningHigh);
      else return NONE;
    }
    const theirsLow = (ownLow ^ allLow) | claimedLow;
    const theirsHigh = (ownHigh ^ allHigh) | claimedHigh;

    // The game ends at a claimed cell that wins, so nobody gets those above it.
    const leftLow = boardLow & ~(theirsLow | upwards(claimedLow & dangerLow, boardLow + bottomLow));
    const leftHigh = boardHigh & ~(theirsHigh | upwards(claimedHigh & dangerHigh, boardHigh + bottomHigh));
    if (this.hasLine(leftLow, leftHigh)) return NONE;
    return this.hasLine(theirsLow, theirsHigh) ? -1 : 0;
  }

  /** The cells of the last column that has one of these. */
  private columnOf(cells: number): number {
    return this.layout.columnLow(((31 - Math.clz32(cells)) / this.layout.columnBits) | 0);
  }

  private hasLine(low: number, high: number): boolean {
    this.threats.find(low, high);
    return ((this.threats.low & low) | (this.threats.high & high)) !== 0;
  }
}

/** These cells and all above them. `spare` has the bit over each column. */
function upwards(cells: number, spare: number): number {
  return (spare - cells) | cells;
}
