import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Game } from '#contract';
import { Database } from '#database';
import { Projections } from '#event-store';
import { gameView } from '../game-view.js';
import { Timekeeper } from '../live/timekeeper.js';
import { fromSnapshot, type Snapshot } from '../projection/snapshot.js';

const DUE =
  'SELECT state FROM games WHERE computer_to_move AND id <> ALL ($1) ORDER BY counted_from LIMIT $2';

/** The games in which the computer is to move, longest waiting first. They have no names. */
export class ListComputerTurns extends Query<Game[]> {
  constructor(
    readonly except: readonly string[],
    readonly limit: number,
  ) {
    super();
  }
}

@QueryHandler(ListComputerTurns)
export class ListComputerTurnsHandler implements IQueryHandler<ListComputerTurns> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly time: Timekeeper,
  ) {}

  async execute({ except, limit }: ListComputerTurns): Promise<Game[]> {
    await this.projections.untilFresh('games');
    const rows = await this.database.query<{ state: Snapshot }[]>(DUE, [except, limit]);
    return rows.map(({ state }) => gameView(fromSnapshot(state), new Map(), this.time.now()));
  }
}
