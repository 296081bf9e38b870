import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { PROJECTION_STATES, type ProjectionStatus } from '#contract';
import { CursorField, NUMBER_CURSOR, PageOf, PageQuery } from '#http';

export class ProjectionListQuery extends PageQuery {
  @CursorField(NUMBER_CURSOR)
  cursor?: string;
}

@ApiSchema({ name: 'ProjectionStatus' })
export class ProjectionStatusDto implements ProjectionStatus {
  @ApiProperty() name!: string;
  @ApiProperty({ type: 'integer', description: 'The last event that readers see.' }) position!: number;
  @ApiProperty({ type: 'integer', description: 'How many events that is behind the head.' }) lag!: number;
  @ApiProperty({ enum: PROJECTION_STATES }) state!: ProjectionStatus['state'];
  @ApiProperty({ type: 'integer', nullable: true, description: 'How far a rebuild is.' }) rebuildPosition!:
    number | null;
}

@ApiSchema({ name: 'ProjectionPage' })
export class ProjectionPageDto extends PageOf(ProjectionStatusDto) {}
