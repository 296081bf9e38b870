import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Outcome, RankingSort } from '#contract';
import { Database } from '#database';
import { Feed, giveWay, KeyedQueue } from '#event-store';
import { isProvisional } from '../figures.js';
import { ALL_BOARDS } from '../projection/history-rows.js';
import { sortInTurns } from '../ranks.js';
import { afterOutcome, NO_GAMES, type Tally } from '../standing.js';
import { countedGames, FOR_OPPONENT } from './counted-games.js';
import { changedBetween, figuresAt, type PlayerFigures, PLAYERS_A_SLICE, playersOn } from './history.js';
import type { Moment } from './moment.js';
import type { Filter } from './result-filter.js';

/** In players, over all tables: about 60 MB. */
const CACHE_SIZE = 300_000;
/** Each holds its players, or its games, in memory meanwhile. */
const COUNTED_AT_ONCE = 4;

export interface TableFilter extends Filter {
  readonly sort: RankingSort;
  readonly provisional: boolean;
}

export interface Entry extends PlayerFigures {
  readonly score: number;
}

interface Table {
  readonly moment: Moment;
  readonly entries: readonly Entry[];
}

/** Whole rankings, other than today's for all time. Each is counted in slices, once, and kept until it is out of date. */
@Injectable()
export class Tables {
  private readonly cache = new LRUCache<string, Table>({
    maxSize: CACHE_SIZE,
    sizeCalculation: ({ entries }) => entries.length + 10,
  });
  private readonly byKey = new KeyedQueue();
  private readonly counting = pLimit(COUNTED_AT_ONCE);
  private losses = 0;

  constructor(
    private readonly database: Database,
    feed: Feed,
  ) {
    feed.onLoss(() => this.losses++);
  }

  /** Best first. Unless it `isPast`, a table of a later moment will do. */
  read(filter: TableFilter, moment: Moment, isPast: boolean): Promise<readonly Entry[]> {
    const { sort, provisional, board, from, to } = filter;
    const { generation, erasures, position } = moment;
    const key = [
      this.losses,
      generation,
      erasures,
      isPast && position,
      sort,
      provisional,
      board,
      from,
      to,
    ].join();

    return this.byKey.run(key, async () => {
      const known = this.cache.get(key);
      if (known && known.moment.position >= position) return known.entries;

      const entries =
        (known && (await this.update(known, filter, moment))) ??
        (await this.counting(() => this.count(filter, moment)));
      this.cache.set(key, { moment, entries });
      return entries;
    });
  }

  private async count(filter: TableFilter, moment: Moment): Promise<Entry[]> {
    const entries: Entry[] = [];
    const slices = isInHistory(filter, moment)
      ? this.fromHistory(filter, moment)
      : this.fromResults(filter, moment);
    for await (const figures of slices) entries.push(...entriesOf(figures, filter));
    return sortInTurns(entries, byRank);
  }

  /** Reads again only the players who have changed, if they are few. */
  private async update(known: Table, filter: TableFilter, moment: Moment): Promise<Entry[] | undefined> {
    const changed =
      isInHistory(filter, moment) && (await changedBetween(this.database, known.moment, moment));
    if (!changed) return undefined;

    const figures = await figuresAt(this.database, [...changed], filter.board ?? ALL_BOARDS, moment);
    return known.entries
      .filter(({ id }) => !changed.has(id))
      .concat(entriesOf(figures, filter))
      .sort(byRank);
  }

  private async *fromHistory(
    { board = ALL_BOARDS }: Filter,
    moment: Moment,
  ): AsyncGenerator<PlayerFigures[]> {
    for await (const ids of playersOn(this.database, board))
      yield figuresAt(this.database, ids, board, moment);
  }

  private async *fromResults(filter: Filter, moment: Moment): AsyncGenerator<PlayerFigures[]> {
    const tallies = await talliesOf(countedGames(this.database, filter, moment.position));
    for (const ids = [...tallies.keys()]; ids.length > 0;) {
      const figures = await figuresAt(this.database, ids.splice(-PLAYERS_A_SLICE), ALL_BOARDS, moment);
      yield figures.map((overall) => Object.assign(overall, tallies.get(overall.id)));
    }
  }
}

export function byRank(a: Pick<Entry, 'score' | 'id'>, b: Pick<Entry, 'score' | 'id'>): number {
  return b.score - a.score || Number(a.id > b.id) - Number(a.id < b.id);
}

/** History has every player's figures for all time, and none for a period. */
function isInHistory({ from, to }: Filter, { hasHistory }: Moment): boolean {
  return hasHistory && !from && !to;
}

function entriesOf(players: readonly PlayerFigures[], { sort, provisional }: TableFilter): Entry[] {
  return players
    .filter(
      (player) => player.wins + player.draws + player.losses > 0 && (provisional || !isProvisional(player)),
    )
    .map((player) =>
      Object.assign(player, { score: sort === 'rating' ? player.ratingTenths : player[sort] }),
    );
}

/** Games come by their time, and a streak goes by their order in the log. */
async function talliesOf(slices: ReturnType<typeof countedGames>): Promise<Map<string, Tally>> {
  const outcomes = new Map<string, [position: number, Outcome][]>();
  function note(playerId: string, game: [number, Outcome]): void {
    if (!outcomes.get(playerId)?.push(game)) outcomes.set(playerId, [game]);
  }
  for await (const games of slices) {
    for (const [position, playerId, opponentId, outcome] of games) {
      note(playerId, [position, outcome]);
      note(opponentId, [position, FOR_OPPONENT[outcome]]);
    }
  }

  const tallies = new Map<string, Tally>();
  for (const [playerId, games] of outcomes) {
    games.sort(([a], [b]) => a - b);
    tallies.set(
      playerId,
      games.reduce((tally, [, outcome]) => afterOutcome(tally, outcome), NO_GAMES),
    );
    await giveWay();
  }
  return tallies;
}
