import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { BoardUse, Page } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { Endpoint, IsCursor, PageQuery, Route, toPage } from '#http';
import { ALL_BOARDS } from '../projection/history-rows.js';

const BOARDS = `
  SELECT board, games FROM (SELECT board, sum(games)::bigint AS games FROM played_days WHERE board <> '${ALL_BOARDS}' GROUP BY board) AS used
   WHERE $1::bigint IS NULL OR (-games, board) > (-$1, $2)
   ORDER BY -games, board LIMIT $3`;

class BoardListQuery extends PageQuery {
  @IsCursor(/^\d{1,14}_[\dx]{5,11}$/) cursor?: string;
}

export class ListBoards extends Query<Projected<Page<BoardUse>>> {
  constructor(readonly request: BoardListQuery) {
    super();
  }
}

@QueryHandler(ListBoards)
export class ListBoardsHandler implements IQueryHandler<ListBoards> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
  ) {}

  async execute({ request: { cursor, limit } }: ListBoards): Promise<Projected<Page<BoardUse>>> {
    const [games, board] = cursor?.split('_') ?? [];
    const eventsBehind = await this.projections.untilFresh('rankings');
    const rows = await this.database.query<BoardUse[]>(BOARDS, [games, board, limit + 1]);
    return { value: toPage(rows, limit, (row) => `${row.games}_${row.board}`), eventsBehind };
  }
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
