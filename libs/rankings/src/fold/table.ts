import type { Points, RankingSort } from '#contract';
import { isProvisional, type PlayerFigures } from '../figures.js';
import { byRank, type Scored, sortInTurns } from '../ranks.js';
import { afterOutcome, NEWCOMER, NO_GAMES, type Rating, type Tally, tenths } from '../standing.js';
import { type Filter, isAmong, outcomeFor, SEATS } from './game.js';
import type { RatedGames } from './rated-games.js';

export interface TableFilter extends Filter {
  readonly sort: RankingSort;
  readonly provisional: boolean;
  readonly points?: Points;
}

export type Entry = PlayerFigures & Scored;

interface Line {
  tally: Tally;
  rating: Rating;
  /** Whether its entry, or its lack of one, is up to date in the sorted table. */
  isSorted: boolean;
}

/**
 * One ranking. Its tallies are of the games that its filter picks, and its ratings of all its players' games up to the period's end.
 * It can go on counting as games are added at the end.
 */
export class Table {
  private readonly lines = new Map<string, Line>();
  private counted = 0;
  private sorted: readonly Entry[] = [];
  private sortedAt = { counted: 0, erased: 0 };

  constructor(private readonly filter: TableFilter) {}

  get size(): number {
    return this.lines.size;
  }

  /** The games must begin with those that it has counted. */
  async count(games: RatedGames, gone?: AbortSignal): Promise<void> {
    const { players, board, points } = this.filter;
    const [start, end] = games.during(this.filter);
    await games.walk(
      [this.counted, end],
      (game, index) => {
        this.counted = index + 1;
        if (!isAmong(players, game)) return;
        for (const seat of SEATS) {
          const line = this.lineOf(game[seat]);
          if (index >= start && (board ?? game.board) === game.board)
            line.tally = afterOutcome(line.tally, outcomeFor(game, seat), points);
          line.rating = games.rating(index, 'after', seat);
          line.isSorted = false;
        }
      },
      gone,
    );
  }

  /** In place of counting, for a table of some players that is ranked once. */
  put(id: string, tally: Tally, rating: Rating): void {
    this.lines.set(id, { tally, rating, isSorted: false });
    this.counted++;
  }

  /** Nothing for a player with no game in it. */
  figuresOf(id: string): PlayerFigures | undefined {
    const line = this.lines.get(id);
    if (!line || line.tally === NO_GAMES) return undefined;
    return { id, ratingTenths: tenths(line.rating.rating), deviation: line.rating.deviation, ...line.tally };
  }

  /** Best first. Only the players who have changed need to find their places. */
  async ranked(erased: ReadonlySet<string>): Promise<readonly Entry[]> {
    const at = { counted: this.counted, erased: erased.size };
    if (at.counted === this.sortedAt.counted && at.erased === this.sortedAt.erased) return this.sorted;

    const { sort, provisional } = this.filter;
    const entries = this.sorted.filter(({ id }) => this.lines.get(id)?.isSorted);
    for (const [id, line] of this.lines) {
      const figures = line.isSorted ? undefined : this.figuresOf(id);
      if (figures && (provisional || !isProvisional(figures)))
        entries.push(
          Object.assign(figures, { score: sort === 'rating' ? figures.ratingTenths : figures[sort] }),
        );
      line.isSorted = true;
    }
    this.sorted = await sortInTurns(
      entries.filter(({ id }) => !erased.has(id)),
      byRank,
    );
    this.sortedAt = at;
    return this.sorted;
  }

  private lineOf(id: string): Line {
    let line = this.lines.get(id);
    if (!line) this.lines.set(id, (line = { tally: NO_GAMES, rating: NEWCOMER, isSorted: false }));
    return line;
  }
}
