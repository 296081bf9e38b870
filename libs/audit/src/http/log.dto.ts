import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsInt, IsObject, IsOptional, Matches, Max, Min } from 'class-validator';
import { type Head, readHead } from '#contract';
import { asWord, IsCursor, IsTime, Normalise, NUMBER_CURSOR, PageQuery, schemaRef } from '#http';

function IsFilter(pattern: RegExp, expected: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description: `Only events with this: ${expected}.` }),
    Normalise(asWord),
    IsOptional(),
    Matches(pattern, { message: `$property must be ${expected}` }),
  );
}

export class LogSearchQuery extends PageQuery {
  @ApiProperty({ description: 'Only events after this position.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  after?: number;

  @IsFilter(/^[\w-]{1,100}$/, 'a stream (game-ID, player-ID or lobby-TERMS), or the id alone')
  stream?: string;

  @IsFilter(/^\w{1,100}$/, 'an event type, like GameVoided') type?: string;
  @IsFilter(/^([0-9a-f-]{36}|admin|system)$/, 'the id of a player, admin or system') actor?: string;
  @IsOptional() @IsTime('Only events at or after this time.') from?: string;
  @IsOptional() @IsTime('Only events before this time.') to?: string;
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

function asHead(input: unknown): Head | false {
  const { position, hash } = input as Partial<Record<string, unknown>>;
  const isPair = ['number', 'string'].includes(typeof position) && typeof hash === 'string';
  return readHead(isPair ? `${String(position)}:${hash}` : typeof input === 'string' ? input : '') ?? false;
}

@ApiSchema({ name: 'VerifyRequest' })
export class VerifyBody {
  @ApiProperty({
    description: 'A head that was noted earlier, which the log must still hold.',
    allOf: [schemaRef('Head')],
  })
  @Transform(({ value }) => asHead(value))
  @IsOptional()
  @IsObject({ message: '$property must be {"position": POSITION, "hash": "HASH"} or "POSITION:HASH"' })
  head?: Head;
}
