import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsOptional, IsString, isString } from 'class-validator';
import { MAX_NAMES } from '#contract';
import { asWord, IsList, IsTitle, Normalise } from '#http';

export function IsGroup(description: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description }),
    Normalise(asWord),
    IsOptional(),
    IsString({ message: '$property must be the id of a group' }),
  );
}

export function IsMemberList(least: number): PropertyDecorator {
  return IsList({
    description: 'Ids or names. All are added, or none.',
    items: { type: 'string' },
    least,
    most: MAX_NAMES,
    noun: 'ids or names of players',
    fits: isString,
  });
}

@ApiSchema({ name: 'GroupNameRequest' })
export class GroupNameBody {
  @IsTitle('7B') name!: string;
}
