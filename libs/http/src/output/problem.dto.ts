import { ApiProperty, ApiPropertyOptional, ApiSchema } from '@nestjs/swagger';
import { ERROR_STATUS, type ErrorCode, type FieldError, type Problem } from '#contract';

@ApiSchema({ name: 'FieldError' })
class FieldErrorDto implements FieldError {
  @ApiProperty() field!: string;
  @ApiProperty({ description: 'What fits, in a sentence.' }) message!: string;
}

@ApiSchema({ name: 'Problem', description: 'RFC 9457 problem details.' })
export class ProblemDto implements Problem {
  @ApiProperty({ format: 'uri' }) type!: string;
  @ApiProperty() title!: string;
  @ApiProperty({ type: 'integer' }) status!: number;

  @ApiProperty({
    type: String,
    description: `Stable, and may gain values: ${Object.keys(ERROR_STATUS).join(', ')}.`,
  })
  code!: ErrorCode;

  @ApiProperty({ description: 'What to do, for a person. Its wording may change.' })
  detail!: string;

  @ApiPropertyOptional({ type: [FieldErrorDto], description: 'With `invalid-request`.' })
  errors?: FieldError[];

  @ApiPropertyOptional({ type: 'integer', description: 'With `version-conflict`.' })
  currentVersion?: number;
}
