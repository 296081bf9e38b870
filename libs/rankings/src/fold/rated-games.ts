import { giveWay } from '#event-store';
import { NEWCOMER, rate, type Rating } from '../standing.js';
import {
  byPlay,
  type Filter,
  firstIndex,
  type Game,
  outcomeFor,
  type Point,
  type Seat,
  SEATS,
} from './game.js';

/** So many games are rated, or walked through, in one step. */
const STRETCH = 250;

/** Where each rating stands among a game's figures. It has three: itself, its deviation and its volatility. */
const OFFSETS = { before: { first: 0, second: 3 }, after: { first: 6, second: 9 } };
const FIGURES = 12;

interface Stretch {
  readonly games: readonly Game[];
  /** As objects, they would take three times the memory of the games. */
  readonly ratings: Float64Array;
}

/** The fold: games in the order of play, each with its players' ratings. It never changes, and the next shares its beginning. */
export class RatedGames {
  readonly length: number;

  constructor(
    private readonly stretches: readonly Stretch[] = [],
    /** Of two with the same, the longer only has more games at its end. */
    readonly lineage = Symbol(),
  ) {
    this.length = STRETCH * Math.max(0, stretches.length - 1) + (stretches.at(-1)?.games.length ?? 0);
  }

  at(index: number): Game | undefined {
    return this.stretches[Math.floor(index / STRETCH)]?.games[index % STRETCH];
  }

  rating(index: number, when: 'before' | 'after', seat: Seat): Rating {
    const { ratings } = this.stretches[Math.floor(index / STRETCH)] as Stretch;
    const start = (index % STRETCH) * FIGURES + OFFSETS[when][seat];
    return {
      rating: ratings[start] as number,
      deviation: ratings[start + 1] as number,
      volatility: ratings[start + 2] as number,
    };
  }

  /** Of the first game at a point or after it. */
  indexOf(point: Point): number {
    return firstIndex(this.length, (index) => byPlay(this.at(index) as Game, point) >= 0);
  }

  /** The indexes at which a period starts and ends. */
  during({ from, to }: Filter): [start: number, end: number] {
    const indexAt = (time: string): number => this.indexOf({ playedAt: Date.parse(time), place: 0 });
    return [from ? indexAt(from) : 0, to ? indexAt(to) : this.length];
  }

  /** In slices, between which moves go on. `visit` ends it by returning `false`. */
  async walk(
    [start, end]: readonly [number, number],
    visit: (game: Game, index: number) => unknown,
    gone?: AbortSignal,
  ): Promise<void> {
    for (let index = start; index < end; index++) {
      if (visit(this.at(index) as Game, index) === false) return;
      if (index % STRETCH < STRETCH - 1) continue;
      await giveWay();
      gone?.throwIfAborted();
    }
  }

  /**
   * With these games in place of all from a point on, each rated in turn. `ratings` has everybody's latest, and is brought up
   * to date. So a game that is the latest played takes one step.
   */
  async from(
    point: Point,
    games: readonly Game[],
    ratings: Map<string, Rating>,
    gone?: AbortSignal,
  ): Promise<RatedGames> {
    const start = this.indexOf(point);
    const undone = new Set<string>();
    await this.walk([start, this.length], (game, index) => {
      for (const seat of SEATS) {
        if (!undone.has(game[seat])) ratings.set(game[seat], this.rating(index, 'before', seat));
        undone.add(game[seat]);
      }
    });

    const stretches = this.stretches.slice(0, Math.floor(start / STRETCH));
    let begun = this.stretches[stretches.length];
    for (let done = 0, kept = start % STRETCH; done < games.length || kept > 0; kept = 0, begun = undefined) {
      const added = games.slice(done, (done += STRETCH - kept));
      const figures = begun?.ratings.slice() ?? new Float64Array(STRETCH * FIGURES);
      added.forEach((game, index) => figures.set(play(game, ratings), (kept + index) * FIGURES));
      stretches.push({ games: [...(begun?.games.slice(0, kept) ?? []), ...added], ratings: figures });
      await giveWay();
      gone?.throwIfAborted();
    }
    return new RatedGames(stretches, start === this.length ? this.lineage : Symbol());
  }

  /** Everybody's, after their last game. */
  async latestRatings(gone?: AbortSignal): Promise<Map<string, Rating>> {
    const ratings = new Map<string, Rating>();
    await this.walk(
      [0, this.length],
      ({ first, second }, index) =>
        ratings
          .set(first, this.rating(index, 'after', 'first'))
          .set(second, this.rating(index, 'after', 'second')),
      gone,
    );
    return ratings;
  }
}

/** Moves both players' ratings on, and gives the game's figures. */
function play(game: Game, ratings: Map<string, Rating>): number[] {
  const [first, second] = [ratings.get(game.first) ?? NEWCOMER, ratings.get(game.second) ?? NEWCOMER];
  const a = rate(first, [{ outcome: outcomeFor(game, 'first'), opponent: second }]);
  const b = rate(second, [{ outcome: outcomeFor(game, 'second'), opponent: first }]);
  ratings.set(game.first, a).set(game.second, b);

  const figures: number[] = [];
  for (const { rating, deviation, volatility } of [first, second, a, b])
    figures.push(rating, deviation, volatility);
  return figures;
}
