import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryBus, QueryHandler } from '@nestjs/cqrs';
import { ApiParam, ApiProperty } from '@nestjs/swagger';
import { IsInt, Max, Min } from 'class-validator';
import type { KeptResults, PlayerFairPlay } from '#contract';
import { Cache, Feed, type Projected } from '#event-store';
import { ListPlayedGames, type Names, openingDiscsOf, type PlayedGame, playerIn } from '#games';
import {
  CurrentRequester,
  Endpoint,
  FormatQuery,
  RateLimited,
  type Requester,
  Route,
  Unavailable,
} from '#http';
import { PlayerDirectory, refView } from '#players';
import { CLASSIC, opponentOf } from '#rules';
import { SearchPool } from '../search-pool.js';
import { type Job, SolverQueue } from '../solver-queue.js';

const CACHE_SIZE = 10_000;
const WAIT_MS = 20_000;

class FairPlayQuery extends FormatQuery {
  @ApiProperty({
    description: 'How many of their latest finished 7x6x4 games against people, with a move of theirs.',
  })
  @IsInt()
  @Min(1)
  @Max(50)
  games = 10;
}

export class GetFairPlay extends Query<Projected<PlayerFairPlay>> {
  constructor(
    readonly idOrName: string,
    readonly games: number,
    readonly requester: Requester,
  ) {
    super();
  }
}

@QueryHandler(GetFairPlay)
export class GetFairPlayHandler implements IQueryHandler<GetFairPlay> {
  /** Only what the moves decide, since names and voids change. */
  private readonly cache: Cache<KeptResults>;

  constructor(
    private readonly queries: QueryBus,
    private readonly players: PlayerDirectory,
    private readonly pool: SearchPool,
    private readonly solver: SolverQueue,
    feed: Feed,
  ) {
    this.cache = new Cache(feed, { max: CACHE_SIZE });
  }

  async execute({ idOrName, games: limit, requester }: GetFairPlay): Promise<Projected<PlayerFairPlay>> {
    const player = refView(await this.players.require(idOrName));
    const { value: played, eventsBehind } = await this.queries.execute(
      new ListPlayedGames(player.id, CLASSIC, limit),
    );
    const judged = await this.judgeInTime(played, requester);
    const names = await this.players.namesOf(played.map(opponentIn));

    const games = played.flatMap((game, index) =>
      judged[index] ? gameView(game, judged[index], names) : [],
    );
    const criticalMoves = games.reduce((sum, game) => sum + game.criticalMoves, 0);
    const kept = games.reduce((sum, game) => sum + game.kept, 0);
    const value = {
      player,
      criticalMoves,
      kept,
      keptRate: criticalMoves > 0 ? kept / criticalMoves : null,
      thinkingMs: quartilesOf(played.flatMap(({ thinkingMs }) => thinkingMs)),
      pending: played.length - games.length,
      games,
    };
    return { value, eventsBehind };
  }

  /** One at a time, so that a report takes one place in the queue. The next request finds that place kept. */
  private async judgeInTime(
    played: readonly PlayedGame[],
    requester: Requester,
  ): Promise<(KeptResults | undefined)[]> {
    const jobs = played.map((game) => this.jobFor(game));
    const deadline = performance.now() + WAIT_MS;
    try {
      for (const job of jobs) {
        const results =
          this.cache.get(job.key) ??
          (await this.solver.wait(requester, job, Math.max(0, deadline - performance.now())));
        if (!results) break;
      }
    } catch (error) {
      if (!(error instanceof Unavailable || error instanceof RateLimited)) throw error;
    }
    return jobs.map(({ key }) => this.cache.get(key));
  }

  private jobFor({ game, color }: PlayedGame): Job<KeptResults> {
    const search = {
      shape: game.board.shape,
      moves: game.moves,
      side: color === game.first ? 0 : 1,
      openingDiscs: openingDiscsOf(game),
    } as const;
    const key = `count ${game.id} ${search.side} ${game.moves.join()}`;
    return { key, run: (signal) => this.cache.fetch(key, () => this.pool.keptResults(search, signal)) };
  }
}

function opponentIn({ game, color }: PlayedGame): string {
  return game.players[opponentOf(color)];
}

function gameView(played: PlayedGame, results: KeptResults, names: Names): PlayerFairPlay['games'][number] {
  const { game, color, thinkingMs } = played;
  const { winner } = game.result;
  return {
    gameId: game.id,
    opponent: playerIn(game, opponentIn(played), names),
    outcome: winner === null ? 'draw' : winner === color ? 'win' : 'loss',
    voided: game.voided,
    finishedAt: game.finishedAt,
    ...results,
    medianThinkingMs: quantile(thinkingMs, 0.5),
  };
}

function quartilesOf(times: readonly number[]): PlayerFairPlay['thinkingMs'] {
  if (times.length === 0) return null;
  return {
    median: quantile(times, 0.5),
    lowerQuartile: quantile(times, 0.25),
    upperQuartile: quantile(times, 0.75),
  };
}

/** Interpolated, as SQL's `percentile_cont` is. */
function quantile(times: readonly number[], share: number): number {
  const place = share * (times.length - 1);
  const [below = 0, above = below] = times.toSorted((a, b) => a - b).slice(Math.floor(place));
  return Math.round(below + (above - below) * (place % 1));
}

@Controller()
export class GetFairPlayRoute extends Route {
  @Get('v1/admin/players/:playerId/fair-play')
  @ApiParam({ name: 'playerId', description: 'An id or a name. Only an id finds an erased player.' })
  @Endpoint({
    summary: 'Read the evidence on a player’s fair play',
    description:
      'It waits 20 seconds at most, and leaves the other games `pending`. Ask again within 15 seconds to keep the place in line.',
    access: 'auditor',
    reply: {
      description:
        'Over their latest 7x6 games: how often they kept the result where a move could lose it, and their thinking times.',
      schema: 'PlayerFairPlay',
    },
    problems: ['player-not-found'],
    projected: true,
  })
  getFairPlay(
    @Param('playerId') idOrName: string,
    @QueryString() { games }: FairPlayQuery,
    @CurrentRequester() requester: Requester,
  ): Promise<Projected<PlayerFairPlay>> {
    return this.queries.execute(new GetFairPlay(idOrName, games, requester));
  }
}
