import { ApiSchema } from '@nestjs/swagger';
import { isString } from 'class-validator';
import { MAX_NAMES } from '#contract';
import { IsList, IsTitle } from '#http';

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
