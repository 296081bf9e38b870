import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { isString } from 'class-validator';
import type { Player, PlayerRef, RegisterRequest, Registration } from '#contract';
import { Field, ifText } from '#http';
import { isValidName, MAX_NAME_LENGTH, tidyName } from '../name.js';

@ApiSchema({ name: 'RegisterRequest' })
export class RegisterBody implements RegisterRequest {
  @Field(
    {
      forgive: ifText(tidyName),
      fits: (name) => isString(name) && isValidName(name),
      expected: `1 to ${MAX_NAME_LENGTH} printable characters, not only dots or blanks, and not shaped like an id`,
      schema: { type: 'string', minLength: 1, maxLength: MAX_NAME_LENGTH },
    },
    {
      description: 'In any script. It must differ from other names by more than case.',
      required: true,
      example: 'Ola',
    },
  )
  name!: string;
}

@ApiSchema({ name: 'Registration' })
export class RegistrationDto implements Registration {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty() name!: string;
  @ApiProperty({ description: 'Shown only here: the service keeps its hash.' }) token!: string;
}

@ApiSchema({ name: 'Player' })
export class PlayerDto implements Player {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty() name!: string;
  @ApiProperty({ format: 'date-time' }) registeredAt!: string;
}

@ApiSchema({ name: 'PlayerRef' })
export class PlayerRefDto implements PlayerRef {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ type: String, nullable: true }) name!: string | null;
}
