import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { DEFAULT_POINTS, type Points, type RankingSort } from '#contract';
import { streamOf, Texts } from '#event-store';
import { GroupNames, readGroupId } from '#groups';
import { momentText, periodText } from '#http';
import { SEASON, SeasonRepository } from '#seasons';
import { filterOf } from '../http/filters.js';

type Asked = Parameters<typeof filterOf>[0] & {
  readonly sort?: RankingSort;
  readonly provisional?: boolean;
  readonly asOf?: string;
  readonly position?: number;
};

/** What a ranking is a table of, in a few phrases, for a page that shows no filters. */
export class DescribeRanking extends Query<string[]> {
  constructor(readonly request: Asked) {
    super();
  }
}

@QueryHandler(DescribeRanking)
export class DescribeRankingHandler implements IQueryHandler<DescribeRanking> {
  constructor(
    private readonly seasons: SeasonRepository,
    private readonly texts: Texts,
    private readonly groups: GroupNames,
  ) {}

  async execute({ request }: DescribeRanking): Promise<string[]> {
    const { sort = 'points', provisional, asOf, position } = request;
    const { board, from, to, tz, seasonGroup, group, points } = await filterOf(request, this.seasons);
    const groups = [...new Set([seasonGroup, group])].filter((id) => id !== undefined).map(readGroupId);
    const groupNames = await this.groups.of(groups);
    return [
      request.season && (await this.seasonName(request.season)),
      ...groupNames.map((name) => name ?? 'A deleted group'),
      `By ${sort}`,
      points && unusualPoints(points),
      provisional === false ? 'Established ratings only' : undefined,
      board?.replace(/(\d+)x(\d+)x/, '$1 × $2, connect '),
      periodText({ from, to, tz }),
      momentText({ asOf, position, tz }),
    ].filter((phrase) => phrase !== undefined);
  }

  private async seasonName(id: string): Promise<string | undefined> {
    const { id: seasonId } = await this.seasons.require(id);
    const [name] = await this.texts.read([{ stream: streamOf(SEASON, seasonId), version: 1 }]);
    return name ?? undefined;
  }
}

function unusualPoints(points: Points): string | undefined {
  const textOf = ({ win, draw, loss }: Points): string => `Win ${win}, draw ${draw}, loss ${loss}`;
  return textOf(points) === textOf(DEFAULT_POINTS) ? undefined : textOf(points);
}
