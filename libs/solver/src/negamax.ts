import { type IsOutOfTime, OutOfTime } from './budget.js';
import { FollowUp } from './follow-up.js';
import type { Layout } from './layout.js';
import { lowerOf, type Table, upperOf, withLower, withUpper } from './table.js';
import { countBits, Threats } from './threats.js';

/** The time is asked for once in this many nodes, plus one. */
const TIME_MASK = 0xfff;

/** With more cells free than this, it pays to look up every move before searching any. */
const LOOK_UP_WHILE_FREE = 13;

/** A candidate on the stack is its disc and the threats that its player then has, a pair of words each. */
const WORDS = 4;

/** The inner loop. It allocates nothing, so a position is passed as its words. */
export class Negamax {
  nodes = 0;
  isOutOfTime: IsOutOfTime = () => false;
  /** By the number of discs played. */
  private readonly tableAt: readonly Table[];
  private readonly threats: Threats;
  private readonly followUp: FollowUp | undefined;
  /** The two words of each column, from the middle outwards. */
  private readonly columns: Int32Array;
  private readonly candidates: Int32Array;
  private readonly ranking: Int32Array;

  constructor(
    private readonly layout: Layout,
    tables: readonly Table[],
  ) {
    this.tableAt = Array.from(
      { length: layout.cells },
      (_, played) => tables[Math.floor((played * tables.length) / layout.cells)] as Table,
    );
    this.threats = new Threats(layout);
    this.followUp = layout.shape.rows % 2 === 0 ? new FollowUp(layout) : undefined;
    this.columns = Int32Array.from(
      layout.order.flatMap((column) => [layout.columnLow(column), layout.columnHigh(column)]),
    );
    this.ranking = new Int32Array(layout.cells * layout.shape.columns);
    this.candidates = new Int32Array(this.ranking.length * WORDS);
  }

  /**
   * A null-window search: an answer above `alpha` is a lower bound on the score, and any other an upper bound.
   * `own` is the discs of the player to move, who must have no win at once. `danger` is the opponent's free winning cells.
   */
  search(
    ownLow: number,
    ownHigh: number,
    allLow: number,
    allHigh: number,
    dangerLow: number,
    dangerHigh: number,
    played: number,
    alpha: number,
  ): number {
    if ((++this.nodes & TIME_MASK) === 0 && this.isOutOfTime()) throw new OutOfTime();
    const { layout, threats, columns, candidates, ranking } = this;
    const free = layout.cells - played;

    // Block a threat if there is one, and never play under one.
    let openLow = (allLow + layout.bottomLow) & layout.boardLow;
    let openHigh = (allHigh + layout.bottomHigh) & layout.boardHigh;
    const forcedLow = openLow & dangerLow;
    const forcedHigh = openHigh & dangerHigh;
    if ((forcedLow | forcedHigh) !== 0) {
      const isDouble =
        (forcedLow !== 0 && forcedHigh !== 0) ||
        ((forcedLow & (forcedLow - 1)) | (forcedHigh & (forcedHigh - 1))) !== 0;
      if (isDouble) return -(free >> 1) | 0;
      openLow = forcedLow;
      openHigh = forcedHigh;
    }
    openLow &= ~(dangerLow >>> 1);
    openHigh &= ~(dangerHigh >>> 1);
    if ((openLow | openHigh) === 0) return -(free >> 1) | 0;
    if (free <= 2) return 0;

    // Neither player wins with their next disc.
    const worst = -((free - 2) >> 1) | 0;
    if (worst > alpha) return worst;
    const best = (free - 1) >> 1;
    if (best <= alpha) return best;

    if (this.followUp && alpha >= -1) {
      const limit = this.followUp.limit(ownLow, ownHigh, allLow, allHigh, dangerLow, dangerHigh, played);
      if (limit <= alpha) return limit;
    }

    const table = this.tableAt[played] as Table;
    // Within a column, this sum differs for every stack of discs.
    const keyLow = (ownLow + allLow) | 0;
    const hash = table.hash(keyLow, (ownHigh + allHigh) | 0);
    const bounds = table.read(keyLow, hash);
    if (lowerOf(bounds) > alpha) return lowerOf(bounds);
    if (upperOf(bounds) <= alpha) return upperOf(bounds);

    // In a loop of their own, these reads wait for memory together.
    if (free > LOOK_UP_WHILE_FREE) {
      const next = this.tableAt[played + 1] as Table;
      for (let word = 0; word < columns.length; word += 2) {
        const discLow = openLow & (columns[word] ?? 0);
        const discHigh = openHigh & (columns[word + 1] ?? 0);
        if ((discLow | discHigh) === 0) continue;

        const nextLow = ((ownLow ^ allLow) + allLow + discLow) | 0;
        const nextHash = next.hash(nextLow, ((ownHigh ^ allHigh) + allHigh + discHigh) | 0);
        const least = -upperOf(next.read(nextLow, nextHash)) | 0;
        if (least > alpha) return least;
      }
    }

    // Moves that make more threats come first, and then those nearer the middle.
    const first = played * (columns.length >> 1);
    let end = first;
    for (let word = 0; word < columns.length; word += 2) {
      const discLow = openLow & (columns[word] ?? 0);
      const discHigh = openHigh & (columns[word + 1] ?? 0);
      if ((discLow | discHigh) === 0) continue;

      threats.find(ownLow | discLow, ownHigh | discHigh);
      const threatLow = threats.low & layout.boardLow & ~(allLow | discLow);
      const threatHigh = threats.high & layout.boardHigh & ~(allHigh | discHigh);
      const at = end * WORDS;
      candidates[at] = discLow;
      candidates[at + 1] = discHigh;
      candidates[at + 2] = threatLow;
      candidates[at + 3] = threatHigh;

      const count = countBits(threatLow) + countBits(threatHigh);
      let place = end++;
      for (; place > first && (ranking[place - 1] ?? 0) >> 16 < count; place--)
        ranking[place] = ranking[place - 1] ?? 0;
      ranking[place] = (count << 16) | at;
    }

    let highest = worst;
    for (let place = first; place < end; place++) {
      const at = (ranking[place] ?? 0) & 0xffff;
      // Negating with `| 0` never gives -0, which would turn all of this into floating point.
      const score =
        -this.search(
          ownLow ^ allLow,
          ownHigh ^ allHigh,
          allLow | (candidates[at] ?? 0),
          allHigh | (candidates[at + 1] ?? 0),
          candidates[at + 2] ?? 0,
          candidates[at + 3] ?? 0,
          played + 1,
          ~alpha,
        ) | 0;
      if (score > alpha) {
        table.write(keyLow, hash, withLower(bounds, score));
        return score;
      }
      if (score > highest) highest = score;
    }
    table.write(keyLow, hash, withUpper(bounds, highest));
    return highest;
  }
}
