import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { isString, ValidateBy } from 'class-validator';
import { Normalise } from '#http';
import { isValidName, MAX_NAME_LENGTH, tidyName } from '../domain/name.js';

function IsName(): PropertyDecorator {
  const validate = (name: unknown): boolean => isString(name) && isValidName(name);
  const message = `$property must be 1 to ${MAX_NAME_LENGTH} printable characters, not only dots or blanks, and not shaped like an id`;
  return ValidateBy({ name: 'isName', validator: { validate } }, { message });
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
