import { Controller, Get, Inject, Query as QueryString, Res } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsInt, IsOptional, Min } from 'class-validator';
import type { FastifyReply } from 'fastify';
import {
  ID_PATTERN,
  type PlayerKind,
  type Ranking,
  RANKING_SORTS,
  type RankingSort,
  rankingTable,
} from '#contract';
import type { Projected } from '#event-store';
import { IsGroup, isSettled, Timelines } from '#groups';
import {
  CallerGone,
  cursorAt,
  Endpoint,
  InvalidRequest,
  IsBoard,
  IsCursor,
  IsPlayer,
  IsTime,
  IsZone,
  pageText,
  readCursor,
  Route,
  sendList,
  sendTablePage,
  TableQuery,
  toPage,
  wantsHtml,
} from '#http';
import { PlayerDirectory, References } from '#players';
import { SeasonRepository } from '#seasons';
import { SharedClock } from '#uptime';
import { figuresView } from '../figures.js';
import { FreshRankings } from '../fresh-rankings.js';
import { BOARD, filterOf, FROM, IsPlayerKind, IsSeason, TO } from '../http/filters.js';
import { pastPosition, quoteText, untilSettled } from '../http/looking-back.js';
import { ofOneMoment } from '../http/one-moment.js';
import { BOT_RANKING_CSV, RANKING_CSV } from '../http/ranking-csv.js';
import { rankingPage } from '../http/ranking-page.js';
import { groupsOf, membersOf } from '../members.js';
import { Rankings } from '../rankings.js';
import { excerptOf, type Window } from '../ranks.js';
import { DescribeRanking } from './describe-ranking.js';

class RankingQuery extends TableQuery {
  @ApiProperty({ description: 'The figure to rank by.', default: 'points' })
  @IsOptional()
  @IsIn(RANKING_SORTS)
  sort?: RankingSort;

  @IsPlayerKind() players?: PlayerKind;
  @IsOptional() @IsBoard(BOARD) board?: string;
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;
  @IsSeason() season?: string;
  @IsGroup('Only the members of the group with this id, ranked among themselves.') group?: string;

  @ApiProperty({ description: '`false` leaves out the players whose rating is provisional.', default: true })
  @IsOptional()
  @IsBoolean()
  provisional?: boolean;

  @IsOptional() @IsTime('The ranking as it stood just before this time.') asOf?: string;

  @ApiProperty({ description: 'The ranking as it stood after this event of the log.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  position?: number;

  @IsZone() tz?: string;

  @IsOptional()
  @IsPlayer('The page that has this player (id or name) in its middle. Empty if they are not ranked.')
  around?: string;

  @IsCursor(new RegExp(`^(${RANKING_SORTS.join('|')})_\\d{1,14}(\\.5)?_${ID_PATTERN}$`))
  cursor?: string;
}

export class GetRanking extends Query<Projected<Ranking>> {
  constructor(
    readonly request: RankingQuery,
    readonly gone: AbortSignal,
  ) {
    super();
  }
}

@QueryHandler(GetRanking)
export class GetRankingHandler implements IQueryHandler<GetRanking> {
  constructor(
    private readonly fresh: FreshRankings,
    private readonly players: PlayerDirectory,
    private readonly seasons: SeasonRepository,
    private readonly timelines: Timelines,
    private readonly rankings: Rankings,
    private readonly clock: SharedClock,
  ) {}

  async execute({ request, gone }: GetRanking): Promise<Projected<Ranking>> {
    const { sort = 'points', provisional = true } = request;
    const looksBack = await untilSettled(request, this.clock);
    const window = await this.windowOf(request, sort);
    const filter = { ...(await filterOf(request, this.seasons)), sort, provisional };
    const read = await this.fresh.read();
    const { value: latest, eventsBehind } = read;
    const groups = await groupsOf(filter, this.timelines, { looksBack });
    const past = pastPosition(request, read, groups);

    const members = membersOf(groups, latest, { past, to: filter.to });
    const table = await (members
      ? this.rankings.rankedAmong(members, latest, filter, { position: past, gone })
      : this.rankings.ranked(latest, filter, { position: past, gone }));
    const page = toPage(
      excerptOf(table, window),
      window.limit,
      ({ score, id }) => `${sort}_${cursorAt(score, id)}`,
    );
    const player = await this.players.refsOfRegistered(page.items.map(({ id }) => id));
    const items = page.items.map((row) => ({
      rank: row.rank,
      player: player(row.id),
      ...figuresView(row),
      ...(latest.history.isSuspended(row.id, past ?? latest.position) && { suspended: true }),
    }));
    const position = groups.every((group) => isSettled(group, past)) ? past : undefined;
    return { value: { items, next: page.next, total: table.length, position }, eventsBehind };
  }

  private async windowOf({ limit, cursor, around }: RankingQuery, sort: RankingSort): Promise<Window> {
    if (!cursor) return { limit, centre: around && (await this.players.requireSurvivor(around)).id };
    if (!cursor.startsWith(`${sort}_`))
      throw InvalidRequest.of('cursor', 'must come with the sort that it was made for');
    const { number: score, id } = readCursor(cursor.slice(sort.length + 1));
    return { limit, after: { score, id } };
  }
}

function rankingText(ranking: Ranking): string {
  return pageText(ranking, rankingTable) + quoteText(ranking);
}

@Controller()
export class GetRankingRoute extends Route {
  @Inject() private readonly references!: References;

  @Get('v1/rankings')
  @Endpoint({
    summary: 'Read a ranking',
    description:
      'As CSV it is the whole list, whatever `limit`, `cursor` and `around` say, and for a key it ends with each player’s reference. A `cursor` overrides `around`. A `position` beyond the end of the log is refused. A group that has never had a member gives no `position`.',
    access: 'reader',
    tag: 'Rankings',
    reply: {
      description: 'Players with a finished, rated game, best first.',
      schema: 'Ranking',
      text: rankingText,
      hasCsv: true,
      hasHtml: true,
    },
    problems: ['player-not-found', 'season-not-found', 'group-not-found'],
    projected: true,
  })
  async getRanking(
    @QueryString() query: RankingQuery,
    @CallerGone() gone: AbortSignal,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    if (wantsHtml(reply.request)) {
      const read = await this.queries.execute(new GetRanking(query, gone));
      const about = await this.queries.execute(new DescribeRanking(query));
      sendTablePage(reply, rankingPage(query, about), read);
      return;
    }

    const readPart = ofOneMoment((part: object, moment) =>
      this.queries.execute(
        new GetRanking(Object.assign({}, query, { ...part, around: undefined }, moment), gone),
      ),
    );
    return sendList(
      reply,
      query,
      this.references.inCsv(query.players === 'bots' ? BOT_RANKING_CSV : RANKING_CSV),
      (part) => (part ? readPart(part) : this.queries.execute(new GetRanking(query, gone))),
    );
  }
}
