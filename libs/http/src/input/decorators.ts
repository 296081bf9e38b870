import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsOptional, IsString, MinLength } from 'class-validator';
import { Normalise } from './normalise.js';
import { readTime, readZone } from './read-time.js';

export function IsPlayer(description: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description }),
    Normalise((text) => text.trim()),
    MinLength(1, { message: '$property must be the id or the name of a player' }),
  );
}

/** It becomes an ISO time in UTC. Its DTO must have a `tz` too. */
export function IsTime(description: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description: `${description} A date, \`today\`, \`today-N\`, an ISO 8601 time or epoch milliseconds.`,
    }),
    Transform(({ value, obj: { tz } }: { value: unknown; obj: { tz?: unknown } }) => {
      const isText = typeof value === 'string' || typeof value === 'number';
      return isText
        ? (readTime(String(value), typeof tz === 'string' ? readZone(tz) : undefined) ?? false)
        : value;
    }),
    IsString({
      message:
        '$property must be a date (2026-03-31), an ISO time (2026-03-31T18:00:00Z) or epoch milliseconds',
    }),
  );
}

export function IsZone(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description: 'The zone of any date, or time with no offset, like `Europe/Warsaw`. UTC by default.',
    }),
    Normalise((text) => readZone(text) ?? false),
    IsOptional(),
    IsString({ message: '$property must be the name of a time zone, like Europe/Warsaw' }),
  );
}

export function IsBoard(description: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description: `${description} Columns x rows x connect, like \`7x6x4\`.` }),
    Normalise((text) => {
      const sizes = text.split(/[x×]/i).map((size) => size.trim());
      return (
        sizes.length === 3 && sizes.every((size) => /^\d{1,3}$/.test(size)) && sizes.map(Number).join('x')
      );
    }),
    IsString({ message: '$property must be columns, rows and the line that wins, like 7x6x4' }),
  );
}
