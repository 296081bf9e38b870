import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsInt, IsOptional, Min } from 'class-validator';
import { type ErrorCode, MAX_RECORDED_MOVES, RECORDED_WINNERS, type RecordedWinner } from '#contract';
import { asInteger, IsList, IsPlayer, IsTime, IsZone } from '#http';
import { type Color, COLORS } from '#rules';
import { BoardBody } from './request.dto.js';

/** What a recording is refused with, and so a correction too. */
export const RECORD_PROBLEMS: readonly ErrorCode[] = [
  'player-not-found',
  'suspended',
  'own-game',
  'invalid-board',
  'column-out-of-range',
  'column-full',
  'game-over',
  'too-large',
  'idempotency-key-reused',
];

export function IsMoves(remark: string): PropertyDecorator {
  return IsList({
    description: `The columns played, from 1 at the left. ${remark}`,
    items: { type: 'integer' },
    least: 0,
    most: MAX_RECORDED_MOVES,
    noun: 'columns, like [4, 4, 5, 3]',
    fits: Number.isInteger,
    normalise: asInteger,
  });
}

@ApiSchema({ name: 'RecordRequest' })
export class RecordBody extends BoardBody {
  @IsPlayer('The id or name of the player who began.') first!: string;
  @IsPlayer('The id or name of the other.') second!: string;

  @IsMoves('A result counts without them.')
  moves: number[] = [];

  @ApiProperty({ description: 'How many of the moves were given, and so are not judged. By default none.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  openingDiscs?: number;

  @ApiProperty({ description: 'The colour of the first player.' })
  @IsIn(COLORS)
  color: Color = 'red';

  @IsOptional() @IsTime('When it was played. By default now.') playedAt?: string;
  @IsZone() tz?: string;

  @ApiProperty({ description: 'Needed if the moves do not end the game. Otherwise it must agree with them.' })
  @IsOptional()
  @IsIn(RECORDED_WINNERS)
  winner?: RecordedWinner;

  @ApiProperty({
    description: 'Says that it is another game than any that a tournament has of these two.',
  })
  @IsBoolean()
  recordAnyway = false;
}
