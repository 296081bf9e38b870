import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsBoolean, IsOptional } from 'class-validator';

export function IsBot(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description:
        'A program plays, and not a person. It cannot be changed. Bots have their own ranking, and their games against people are unrated.',
    }),
    IsOptional(),
    IsBoolean(),
  );
}
