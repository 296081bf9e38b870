import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import type { Accuracy, AnalysedMove, Analysis, Color } from '#contract';
import { COLORS } from '#rules';

const SCORE = {
  type: 'integer',
  nullable: true,
  description: 'For the player who moved. 0 is a draw.',
} as const;

@ApiSchema({ name: 'AnalysedMove', description: '`null` is unknown: it was not solved in time.' })
class AnalysedMoveDto implements AnalysedMove {
  @ApiProperty({ type: 'integer' }) move!: number;
  @ApiProperty({ enum: COLORS }) color!: Color;
  @ApiProperty({ type: 'integer' }) column!: number;
  @ApiProperty(SCORE) before!: number | null;
  @ApiProperty(SCORE) after!: number | null;
  @ApiProperty({ type: 'array', items: { type: 'integer' }, nullable: true }) bestColumns!: number[] | null;
  @ApiProperty({ type: Boolean, nullable: true, description: 'Whether some open column was worse.' })
  hadChoice!: boolean | null;
  @ApiProperty({ type: String, enum: ['win', 'draw', 'nothing', null], nullable: true })
  threwAway!: AnalysedMove['threwAway'];
}

@ApiSchema({ name: 'Accuracy' })
class AccuracyDto implements Accuracy {
  @ApiProperty({ type: 'integer', description: 'Moves with a known choice.' }) choices!: number;
  @ApiProperty({ type: 'integer', description: 'Those that were a best move.' }) best!: number;
}

@ApiSchema({ name: 'Accuracies' })
class AccuraciesDto {
  @ApiProperty() red!: AccuracyDto;
  @ApiProperty() green!: AccuracyDto;
}

@ApiSchema({ name: 'Analysis' })
export class AnalysisDto implements Analysis {
  @ApiProperty({ format: 'uuid' }) gameId!: string;
  @ApiProperty({ type: [AnalysedMoveDto] }) moves!: AnalysedMove[];
  @ApiProperty() accuracy!: AccuraciesDto;
}
