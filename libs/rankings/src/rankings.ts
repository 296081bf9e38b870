import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { Cache, Feed, KeyedQueue, readInTurn, shared } from '#event-store';
import { byPlay, type Game } from './fold/game.js';
import { gamesAsOf, Ledger, type Snapshot } from './fold/ledger.js';
import { membersTable } from './fold/members-table.js';
import type { RatedGames } from './fold/rated-games.js';
import { type Entry, Table, type TableFilter } from './fold/table.js';
import { FactReader, PAGE } from './projection/fact-reader.js';

/** In players, over all tables: about 100 MB. */
const CACHE_SIZE = 300_000;

export const ALL_TIME: TableFilter = { sort: 'points', provisional: true };

export const ALL_TIME_OF_BOTS: TableFilter = { ...ALL_TIME, players: 'bots' };

export interface Latest extends Snapshot {
  readonly generation: number;
  /** How far the projection is. `position` is that of its last fact. */
  readonly reached: number;
  /** When that fact happened. */
  readonly at: number;
  /** Nothing that was counted in another era holds. */
  readonly era: symbol;
}

interface TableOptions {
  /** As of this position, and not the snapshot's. */
  readonly position?: number;
  readonly gone?: AbortSignal;
}

/** This node's copy of the projection's facts, their fold, and the tables that have been asked for. */
@Injectable()
export class Rankings {
  /** Brings the copy up to the projection, once for all who ask. The first call reads all of it. */
  readonly latest = shared(() => this.catchUp());
  readonly facts: FactReader;
  private copy = { generation: 0, ledger: new Ledger(), era: Symbol() };
  private readonly tables: Cache<{ readonly table: Table; readonly holdsFor: symbol }>;
  private readonly byKey = new KeyedQueue();
  /** For the groups' tables of one past moment, and their pages. */
  private readonly pastFolds: Cache<{ readonly games: RatedGames; readonly era: symbol }>;

  constructor(database: Database, feed: Feed) {
    this.facts = new FactReader(database);
    this.tables = new Cache(feed, { maxSize: CACHE_SIZE, sizeCalculation: ({ table }) => table.size + 10 });
    this.pastFolds = new Cache(feed, { max: 2 });
  }

  /** A whole ranking, best first. */
  ranked(latest: Latest, filter = ALL_TIME, options?: TableOptions): Promise<readonly Entry[]> {
    return this.withTable(latest, filter, (table) => table.ranked(latest.history.erased), options);
  }

  /** The ranking of these players among themselves. It is not kept, since it costs only as much as their own games. */
  async rankedAmong(
    members: ReadonlySet<string>,
    latest: Latest,
    filter: TableFilter,
    { position = latest.position, gone }: TableOptions,
  ): Promise<readonly Entry[]> {
    const { history } = latest;
    const changed =
      position < latest.position ? history.earliestChange(position, latest.position) : undefined;
    let past: Promise<RatedGames> | undefined;
    const foldUpTo = async (game: Game): Promise<RatedGames> =>
      changed && byPlay(game, changed) >= 0 ? (past ??= this.pastFold(position, latest, gone)) : latest.games;

    const table = await membersTable(members, filter, { history, position, foldUpTo }, gone);
    return table.ranked(history.erased);
  }

  /** Hands over the table of these games, or of later ones. It must not be kept: it goes on counting for the next to ask. */
  withTable<Result>(
    latest: Latest,
    { players = 'people', sort, provisional, board, from, to, points }: TableFilter,
    use: (table: Table) => Result | Promise<Result>,
    { position, gone }: TableOptions = {},
  ): Promise<Result> {
    const key = [position, players, sort, provisional, board, from, to, JSON.stringify(points)].join();
    const holdsFor = position === undefined ? latest.games.lineage : latest.era;

    return this.byKey.run(key, async () => {
      const known = this.tables.get(key);
      const table =
        known?.holdsFor === holdsFor
          ? known.table
          : new Table({ players, sort, provisional, board, from, to, points });
      if (position === undefined) await table.count(latest.games, gone);
      else if (table !== known?.table) await table.count(await gamesAsOf(position, latest, gone), gone);
      this.tables.set(key, { table, holdsFor });
      return use(table);
    });
  }

  private pastFold(position: number, latest: Latest, gone?: AbortSignal): Promise<RatedGames> {
    const key = String(position);
    return this.byKey.run(key, async () => {
      const known = this.pastFolds.get(key);
      const games = known?.era === latest.era ? known.games : await gamesAsOf(position, latest, gone);
      this.pastFolds.set(key, { games, era: latest.era });
      return games;
    });
  }

  private async catchUp(): Promise<Latest> {
    let page = await this.facts.after(this.copy.ledger.history.end);
    for (;;) {
      const { generation, reached, isSameLog, facts } = page;
      const { ledger, era } = this.copy;
      if (ledger.history.end && (generation !== this.copy.generation || !isSameLog)) {
        this.copy = { generation, ledger: new Ledger(), era: Symbol() };
      } else {
        this.copy.generation = generation;
        for (const fact of facts) ledger.history.add(fact);
        if (facts.length < PAGE)
          return { ...(await ledger.fold()), generation, reached, at: ledger.history.end?.at ?? 0, era };
      }
      page = await readInTurn(() => this.facts.after(this.copy.ledger.history.end));
    }
  }
}
