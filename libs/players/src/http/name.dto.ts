import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { isString, ValidateBy } from 'class-validator';
import { MAX_NAMES } from '#contract';
import { IsList, Normalise } from '#http';
import { isValidName, MAX_NAME_LENGTH, tidyName } from '../domain/name.js';

export const NAME_RULE = `1 to ${MAX_NAME_LENGTH} printable characters, not only dots or blanks, and not shaped like an id`;

function IsName(): PropertyDecorator {
  const validate = (name: unknown): boolean => isString(name) && isValidName(name);
  return ValidateBy(
    { name: 'isName', validator: { validate } },
    { message: `$property must be ${NAME_RULE}` },
  );
}

@ApiSchema({ name: 'NameRequest' })
export class NameBody {
  @ApiProperty({
    description: 'In any script. It must differ from other names by more than case.',
    minLength: 1,
    maxLength: MAX_NAME_LENGTH,
    example: 'Ola',
  })
  @Normalise(tidyName)
  @IsName()
  name!: string;
}

export class NamesBody {
  @IsList({
    description: 'As for one player.',
    items: { type: 'string' },
    most: MAX_NAMES,
    noun: 'names',
    fits: isString,
    normalise: tidyName,
  })
  names!: string[];
}
