import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsString } from 'class-validator';
import { Normalise } from '#http';

export const FROM = 'Only games that finished at or after this time.';
export const TO = 'Only games that finished before this time.';

function readBoard(text: string): string | false {
  const sizes = text.split(/[x×]/i).map((size) => size.trim());
  return sizes.length === 3 && sizes.every((size) => /^\d{1,3}$/.test(size)) && sizes.map(Number).join('x');
}

export function IsBoard(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description: 'Only games on this board: columns x rows x connect, like `7x6x4`.' }),
    Normalise(readBoard),
    IsString({ message: '$property must be columns, rows and the line that wins, like 7x6x4' }),
  );
}
