import { Controller, Get, Query as QueryString, Res } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { IsBoolean, IsInt, IsOptional, Min } from 'class-validator';
import type { FastifyReply } from 'fastify';
import {
  type GroupRanking,
  groupRankingTable,
  type GroupStanding,
  ID_PATTERN,
  type PlayerKind,
} from '#contract';
import { giveWay, type Projected } from '#event-store';
import { GroupNames, IsGroup, isSettled, stands, type Timeline, Timelines, until } from '#groups';
import {
  CallerGone,
  type CsvTable,
  cursorAt,
  Endpoint,
  IsBoard,
  IsCursor,
  IsTime,
  IsZone,
  ListQuery,
  pageText,
  readCursor,
  Route,
  sendList,
  toPage,
} from '#http';
import { PlayerDirectory } from '#players';
import { SeasonRepository } from '#seasons';
import { SharedClock } from '#uptime';
import { isProvisional, tallyView } from '../figures.js';
import type { Table } from '../fold/table.js';
import { FreshRankings } from '../fresh-rankings.js';
import { BOARD, filterOf, FROM, IsPlayerKind, IsSeason, TO } from '../http/filters.js';
import { pastPosition, quoteText, untilSettled } from '../http/looking-back.js';
import { groupsOf, membersOf } from '../members.js';
import { ALL_TIME, Rankings } from '../rankings.js';
import { byRank, excerptOf, type Scored } from '../ranks.js';

const GROUPS_CSV: CsvTable<GroupStanding> = {
  fileName: 'group-ranking.csv',
  rowsARead: 20_000,
  columns: {
    rank: (standing) => standing.rank,
    groupId: (standing) => standing.group.id,
    name: (standing) => standing.group.name,
    members: (standing) => standing.members,
    points: (standing) => standing.points,
    meanPoints: (standing) => Number(standing.meanPoints.toFixed(4)),
    played: (standing) => standing.played,
  },
};

class GroupRankingQuery extends ListQuery {
  @IsPlayerKind() players?: PlayerKind;
  @IsOptional() @IsBoard(BOARD) board?: string;
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;
  @IsSeason() season?: string;
  @IsGroup('Only the members of the group with this id count, and only groups that have some.')
  group?: string;

  @ApiProperty({
    description: 'With `false`, a member whose rating is provisional counts as 0.',
    default: true,
  })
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
  @IsCursor(new RegExp(`^\\d{1,14}(\\.\\d{1,25})?_${ID_PATTERN}$`)) cursor?: string;
}

type Row = Scored & Pick<GroupStanding, 'members' | 'points' | 'played'>;

export class GetGroupRanking extends Query<Projected<GroupRanking>> {
  constructor(
    readonly request: GroupRankingQuery,
    readonly gone: AbortSignal,
  ) {
    super();
  }
}

/** Sums the lines of the club's one table. A past ranking has the groups of its moment, so that no later one can change it. */
@QueryHandler(GetGroupRanking)
export class GetGroupRankingHandler implements IQueryHandler<GetGroupRanking> {
  constructor(
    private readonly fresh: FreshRankings,
    private readonly rankings: Rankings,
    private readonly seasons: SeasonRepository,
    private readonly timelines: Timelines,
    private readonly names: GroupNames,
    private readonly players: PlayerDirectory,
    private readonly clock: SharedClock,
  ) {}

  async execute({ request, gone }: GetGroupRanking): Promise<Projected<GroupRanking>> {
    const { provisional = true, limit, cursor } = request;
    const looksBack = await untilSettled(request, this.clock);
    const filter = await filterOf(request, this.seasons);
    const read = await this.fresh.read();
    const { value: latest, eventsBehind } = read;
    const narrowing = await groupsOf(filter, this.timelines, { looksBack });
    const groups = await this.timelines.all();
    const past = pastPosition(request, read, [...groups.values()]);

    const bots = await this.players.allBots();
    const within = membersOf(narrowing, latest, { past, to: filter.to });
    const counts = (id: string): boolean =>
      bots.has(id) === (filter.players === 'bots') && (within?.has(id) ?? true);
    const rowsOf = async (table: Table): Promise<Row[]> => {
      const rows: Row[] = [];
      for (const [id, group] of competing(groups, past, filter.to)) {
        const members = [...(membersOf([group], latest, { past, to: filter.to }) ?? [])].filter(counts);
        if (!within || members.length > 0) rows.push(rowOf(id, members, table, provisional));
        await giveWay();
        gone.throwIfAborted();
      }
      return rows.sort(byRank);
    };
    const rows = await this.rankings.withTable(latest, { ...filter, ...ALL_TIME }, rowsOf, {
      position: past,
      gone,
    });

    const last = cursor ? readCursor(cursor) : undefined;
    const window = { limit, after: last && { score: last.number, id: last.id } };
    const page = toPage(excerptOf(rows, window), limit, ({ score, id }) => cursorAt(score, id));
    const names = await this.names.of(page.items.map(({ id }) => id));
    const items = page.items.map(({ rank, id, members, points, score, played }, index) => ({
      rank,
      group: { id, name: names[index] ?? null },
      members,
      points,
      meanPoints: score,
      played,
    }));
    const position = narrowing.every((group) => isSettled(group, past)) ? past : undefined;
    return { value: { items, next: page.next, total: rows.length, position }, eventsBehind };
  }
}

/** Those that stood at the period's end, so that this year's classes cannot win last year. If none did, those of the position. */
function competing(
  groups: ReadonlyMap<string, Timeline>,
  position?: number,
  to?: string,
): [string, Timeline][] {
  const standing = (before?: string): [string, Timeline][] =>
    [...groups].filter(([, group]) => stands(until(group, { position, before })));
  const atEnd = standing(to);
  return atEnd.length > 0 ? atEnd : standing();
}

function rowOf(id: string, members: readonly string[], table: Table, provisional: boolean): Row {
  const ranked = members
    .flatMap((member) => table.figuresOf(member) ?? [])
    .filter((figures) => provisional || !isProvisional(figures));
  const points = ranked.reduce((sum, figures) => sum + figures.points, 0);
  const played = ranked.reduce((sum, figures) => sum + tallyView(figures).played, 0);
  return { id, members: members.length, points, played, score: points / Math.max(1, members.length) };
}

@Controller()
export class GetGroupRankingRoute extends Route {
  @Get('v1/rankings/groups')
  @Endpoint({
    summary: 'Rank the groups against each other',
    description: 'Only people count as members, or with `players=bots` only bots.',
    access: 'reader',
    tag: 'Rankings',
    reply: {
      description: 'Groups by their mean points a member, best first.',
      schema: 'GroupRanking',
      text: (ranking: GroupRanking) => pageText(ranking, groupRankingTable) + quoteText(ranking),
      hasCsv: true,
    },
    problems: ['season-not-found', 'group-not-found'],
    projected: true,
  })
  getGroupRanking(
    @QueryString() query: GroupRankingQuery,
    @CallerGone() gone: AbortSignal,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendList(reply, query, GROUPS_CSV, (part) =>
      this.queries.execute(new GetGroupRanking(Object.assign({}, query, part), gone)),
    );
  }
}
