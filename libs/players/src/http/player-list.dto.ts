import { ApiProperty } from '@nestjs/swagger';
import { IsOptional, Matches } from 'class-validator';
import { ID_CURSOR, IsCursor, Normalise, PageQuery } from '#http';

export class PlayerListQuery extends PageQuery {
  @ApiProperty({
    description:
      'Only players with a word that begins so, for each word given, whatever the case and accents.',
    example: 'lukasz swi',
  })
  @Normalise((text) => text.replace(/\s+/g, ' '))
  @IsOptional()
  @Matches(/^[^\p{Cc}\p{Cs}]{1,100}$/u, { message: '$property must be at most 100 printable characters' })
  q?: string;

  @IsCursor(ID_CURSOR) cursor?: string;
}
