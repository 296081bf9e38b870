import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { Cache, Feed, HEAD_POSITION_SQL, KeyedQueue, livePositionSql, Projections } from '#event-store';
import { actorOf, type Caller } from '#principal';
import type { GameCreated } from './domain/events.js';
import { TooManyGames } from './domain/refusals.js';

const LIMIT = 1000;

const COUNT = `
  SELECT count(*) AS waiting,
         ${HEAD_POSITION_SQL} - ${livePositionSql(`'games'`)} AS behind
    FROM games WHERE first_player = $1 AND status = 'waiting'`;

/** Limits how many games one player has waiting. Several nodes at once can each let one more through. */
@Injectable()
export class WaitingGames {
  private readonly queue = new KeyedQueue();
  /**
   * Never fewer than a player has, so they are counted only when this reaches the limit. Counting for every game would
   * keep hurrying the read model, which costs a busy node a third more processor time.
   */
  private readonly upperBounds: Cache<number>;

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    feed: Feed,
  ) {
    this.upperBounds = new Cache(feed, { max: 50_000 });
    feed.onEvents((events) => {
      for (const { type, data } of events)
        if (type === 'GameCreated') this.addOne((data as GameCreated['data']).playerId);
    });
  }

  /** `create` calls `requireRoom` in its decision, so that a retry of an earlier command still gets its result. */
  open<Result>({ by }: Caller, create: (requireRoom: () => void) => Promise<Result>): Promise<Result> {
    const playerId = actorOf(by);
    return this.queue.run(playerId, async () => {
      const hasRoom =
        (this.upperBounds.get(playerId) ?? LIMIT) < LIMIT || (await this.count(playerId)) < LIMIT;
      // The feed will tell of it too, but perhaps only after this player's next.
      this.addOne(playerId);
      return create(() => {
        if (!hasRoom) throw new TooManyGames(LIMIT);
      });
    });
  }

  private addOne(playerId: string): void {
    const known = this.upperBounds.peek(playerId);
    if (known !== undefined) this.upperBounds.set(playerId, known + 1);
  }

  /** It waits for the read model only if what that lacks could make the difference. */
  private count(playerId: string, isFresh = false): Promise<number> {
    return this.upperBounds.fill(async (keep) => {
      const [{ waiting, behind }] = await this.database.query<[{ waiting: number; behind: number }]>(COUNT, [
        playerId,
      ]);
      if (!isFresh && behind > 0 && waiting + behind >= LIMIT) {
        await this.projections.untilFresh('games');
        return this.count(playerId, true);
      }
      keep(playerId, waiting + (isFresh ? 0 : Math.max(0, behind)));
      return waiting;
    });
  }
}
