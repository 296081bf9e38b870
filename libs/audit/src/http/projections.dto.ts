import { IsCursor, NUMBER_CURSOR, PageQuery } from '#http';

export class ProjectionListQuery extends PageQuery {
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}
