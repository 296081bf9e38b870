import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '#database';
import { Feed, HEAD_POSITION_SQL, KeyedQueue, livePositionSql, Projections } from '#event-store';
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
  /** Never fewer than a player has, so they are counted only when this reaches the limit. */
  private readonly upperBounds = new LRUCache<string, number>({ max: 50_000 });

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    feed: Feed,
  ) {
    feed.onLoss(() => this.upperBounds.clear());
    feed.subscribe((events) => {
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
  private async count(playerId: string, isFresh = false): Promise<number> {
    const [{ waiting, behind }] = await this.database.query<[{ waiting: number; behind: number }]>(COUNT, [
      playerId,
    ]);
    if (!isFresh && behind > 0 && waiting + behind >= LIMIT) {
      await this.projections.untilFresh('games');
      return this.count(playerId, true);
    }
    this.upperBounds.set(playerId, waiting + (isFresh ? 0 : Math.max(0, behind)));
    return waiting;
  }
}
