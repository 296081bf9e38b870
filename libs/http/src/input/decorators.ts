import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsString, MinLength } from 'class-validator';
import { Normalise } from './normalise.js';
import { readTime } from './read-time.js';

export function IsPlayer(description: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description }),
    Normalise((text) => text.trim()),
    MinLength(1, { message: '$property must be the id or the name of a player' }),
  );
}

/** It becomes an ISO time in UTC. */
export function IsTime(description: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description: `${description} A date, an ISO 8601 time or epoch milliseconds.` }),
    Normalise((text) => readTime(text) ?? false),
    IsString({
      message:
        '$property must be a date (2026-03-31), an ISO time (2026-03-31T18:00:00Z) or epoch milliseconds',
    }),
  );
}
