import { giveWay } from '#event-store';
import {
  afterGame,
  afterOutcome,
  type Encounter,
  NEWCOMER,
  NO_GAMES,
  type Standing,
  type Tally,
  tenths,
} from './standing.js';

/** So many games share a row of revised ratings, which then stays under the size at which Postgres compresses it. */
const STRETCH = 100;

export interface RecordedGame extends Encounter {
  readonly position: number;
  readonly board: string;
  voided: boolean;
}

/** The rating and its deviation after each game of a stretch, in tenths. */
export interface Revision {
  readonly positions: number[];
  readonly ratings: number[];
  readonly deviations: number[];
}

/** All of one player's rated games, oldest first. After the first void, another rates only the games that follow it again. */
export class PlayerRecord {
  private readonly after: Standing[] = [];
  private earliestChange = Infinity;

  constructor(private readonly games: readonly RecordedGame[]) {}

  /** Resolves with the player's standing. */
  async setVoided(position: number, isVoided: boolean): Promise<Standing> {
    const index = this.games.findLastIndex((game) => game.position === position);
    (this.games[index] as RecordedGame).voided = isVoided;
    this.earliestChange = Math.min(this.earliestChange, index);
    this.after.splice(index);

    let standing = this.after.at(-1) ?? NEWCOMER;
    for (const game of this.games.slice(this.after.length)) {
      if (!game.voided) standing = afterGame(standing, game);
      if (this.after.push(standing) % STRETCH === 0) await giveWay();
    }
    return standing;
  }

  countedAfter(position: number): number {
    return this.games.filter((game) => game.position > position && !game.voided).length;
  }

  tallyOn(board: string): Tally {
    return this.games.reduce(
      (tally, game) => (game.board === board && !game.voided ? afterOutcome(tally, game.outcome) : tally),
      NO_GAMES,
    );
  }

  /** Each stretch in which a rating may have changed. */
  revisions(): Revision[] {
    const revisions: Revision[] = [];
    const first = this.earliestChange - (this.earliestChange % STRETCH);
    for (let start = first; start < this.games.length; start += STRETCH) {
      const standings = this.after.slice(start, start + STRETCH);
      revisions.push({
        positions: this.games.slice(start, start + STRETCH).map(({ position }) => position),
        ratings: standings.map(({ rating }) => tenths(rating)),
        deviations: standings.map(({ deviation }) => tenths(deviation)),
      });
    }
    return revisions;
  }
}
