import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import type { PageRequest, Ranking, Standing } from '#contract';
import { CursorField, NUMBER_AND_ID_CURSOR, PageOf, PageQuery } from '#http';
import { PlayerRefDto } from '#players';

export class RankingQuery extends PageQuery implements PageRequest {
  @CursorField(NUMBER_AND_ID_CURSOR)
  cursor?: string;
}

@ApiSchema({ name: 'Standing' })
class StandingDto implements Standing {
  @ApiProperty({ type: 'integer', description: 'Equal points share a rank: 1, 1, 1, 4.' }) rank!: number;
  @ApiProperty() player!: PlayerRefDto;
  @ApiProperty({ type: 'integer', description: '3 for a win, 1 for a draw.' }) points!: number;
  @ApiProperty({ type: 'integer' }) played!: number;
  @ApiProperty({ type: 'integer' }) wins!: number;
  @ApiProperty({ type: 'integer' }) draws!: number;
  @ApiProperty({ type: 'integer' }) losses!: number;
}

@ApiSchema({ name: 'Ranking' })
export class RankingDto extends PageOf(StandingDto) implements Ranking {
  @ApiProperty({ type: 'integer', description: 'How many players are ranked, on all pages.' })
  total!: number;
}
