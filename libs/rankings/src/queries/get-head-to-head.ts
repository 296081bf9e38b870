import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { HeadToHead } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { PlayerDirectory } from '#players';
import { type Counts, tallyView } from '../figures.js';
import { TALLY } from './result-filter.js';

const MEETINGS = `SELECT ${TALLY}, max(finished_at) AS last FROM results WHERE player_id = $1 AND opponent_id = $2`;

export class GetHeadToHead extends Query<Projected<HeadToHead>> {
  constructor(
    readonly player: string,
    readonly opponent: string,
  ) {
    super();
  }
}

@QueryHandler(GetHeadToHead)
export class GetHeadToHeadHandler implements IQueryHandler<GetHeadToHead> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute(query: GetHeadToHead): Promise<Projected<HeadToHead>> {
    const player = await this.players.requireUnerased(query.player);
    const opponent = await this.players.require(query.opponent);
    const eventsBehind = await this.projections.untilFresh('rankings');
    const [meetings] = await this.database.query<[Counts & { last: Date | null }]>(MEETINGS, [
      player.id,
      opponent.id,
    ]);

    const value = {
      player: { id: player.id, name: player.name },
      opponent: { id: opponent.id, name: opponent.name },
      ...tallyView(meetings),
      lastPlayedAt: meetings.last?.toISOString() ?? null,
    };
    return { value, eventsBehind };
  }
}
