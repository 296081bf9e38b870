import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { BoardUse, Page, PlayerKind } from '#contract';
import type { Projected } from '#event-store';
import { Endpoint, IsCursor, PageQuery, Route, toPage } from '#http';
import { isAmong } from '../fold/game.js';
import { FreshRankings } from '../fresh-rankings.js';
import { IsPlayerKind } from '../http/filters.js';

class BoardListQuery extends PageQuery {
  @IsPlayerKind() players?: PlayerKind;
  @IsCursor(/^\d{1,14}_[\dx]{5,11}$/) cursor?: string;
}

export class ListBoards extends Query<Projected<Page<BoardUse>>> {
  constructor(readonly request: BoardListQuery) {
    super();
  }
}

@QueryHandler(ListBoards)
export class ListBoardsHandler implements IQueryHandler<ListBoards> {
  constructor(private readonly fresh: FreshRankings) {}

  async execute({ request: { players, cursor, limit } }: ListBoards): Promise<Projected<Page<BoardUse>>> {
    const { value: latest, eventsBehind } = await this.fresh.read();
    const counts = new Map<string, number>();
    await latest.games.walk([0, latest.games.length], (game) => {
      if (isAmong(players, game)) counts.set(game.board, (counts.get(game.board) ?? 0) + 1);
    });

    const [games = Infinity, board = ''] = cursor?.split('_') ?? [];
    const rows = Array.from(counts, ([name, count]) => ({ board: name, games: count }))
      .filter((use) => mostPlayedFirst(use, { board, games: Number(games) }) > 0)
      .sort(mostPlayedFirst)
      .slice(0, limit + 1);
    return { value: toPage(rows, limit, (row) => `${row.games}_${row.board}`), eventsBehind };
  }
}

function mostPlayedFirst(a: BoardUse, b: BoardUse): number {
  return b.games - a.games || Number(a.board > b.board) - Number(a.board < b.board);
}

@Controller()
export class ListBoardsRoute extends Route {
  @Get('v1/boards')
  @Endpoint({
    summary: 'List the boards that have a ranking',
    access: 'reader',
    tag: 'Rankings',
    reply: { description: 'Boards, the most played first.', schema: 'BoardPage' },
    projected: true,
  })
  listBoards(@QueryString() query: BoardListQuery): Promise<Projected<Page<BoardUse>>> {
    return this.queries.execute(new ListBoards(query));
  }
}
