import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { Cache, Feed, HEAD_POSITION_SQL, KeyedQueue, livePositionSql, Projections } from '#event-store';
import { actorOf, type Caller } from '#principal';
import { TooManyGames } from './domain/refusals.js';

/** Enough to keep a thousand games waiting while as many are played. */
const LIMIT = 2000;

// Others decide on invitations and on a tournament's games, so those take no room.
const COUNT = `
  SELECT count(*) AS unfinished,
         ${HEAD_POSITION_SQL} - ${livePositionSql(`'games'`)} AS behind
    FROM games
   WHERE (first_player = $1 AND status IN ('waiting', 'playing') OR second_player = $1 AND status = 'playing')
     AND tournament_id IS NULL`;

/** Limits how many unfinished games one player has. Several nodes at once can each let one more through. */
@Injectable()
export class GameLimit {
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
      for (const { type, data } of events) {
        const { playerId } = data as { playerId: string };
        if (type === 'GameCreated' || type === 'PlayerJoined') this.addOne(playerId);
        if (type === 'PlayerRegistered') this.upperBounds.set(playerId, this.upperBounds.peek(playerId) ?? 0);
      }
    });
  }

  /**
   * Runs a command that may seat its caller. Unless it is known to be no retry, it calls `requireRoom` in its
   * decision, so that a retry still gets its result.
   */
  seat<Result>({ by }: Caller, command: (requireRoom: () => void) => Promise<Result>): Promise<Result> {
    const playerId = actorOf(by);
    return this.queue.run(playerId, async () => {
      const hasRoom =
        (this.upperBounds.get(playerId) ?? LIMIT) < LIMIT || (await this.count(playerId)) < LIMIT;
      // The feed will tell of it too, but perhaps only after this player's next.
      this.addOne(playerId);
      return command(() => {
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
      const [{ unfinished, behind }] = await this.database.query<[{ unfinished: number; behind: number }]>(
        COUNT,
        [playerId],
      );
      if (!isFresh && behind > 0 && unfinished + behind >= LIMIT) {
        await this.projections.untilFresh('games');
        return this.count(playerId, true);
      }
      keep(playerId, unfinished + (isFresh ? 0 : Math.max(0, behind)));
      return unfinished;
    });
  }
}
