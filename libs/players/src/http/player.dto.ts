import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { isString } from 'class-validator';
import {
  type Account,
  type AccountListRequest,
  type NameRequest,
  type NewToken,
  type Player,
  PLAYER_STATUSES,
  type PlayerRef,
  type PlayerStatus,
  type Registration,
} from '#contract';
import { ChoiceField, CursorField, Field, ID_CURSOR, ifText, PageOf, PageQuery } from '#http';
import { isValidName, MAX_NAME_LENGTH, tidyName } from '../domain/name.js';

@ApiSchema({ name: 'NameRequest' })
export class NameBody implements NameRequest {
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

export class AccountListQuery extends PageQuery implements AccountListRequest {
  @ChoiceField(PLAYER_STATUSES, { description: 'Only players in this state.' })
  status?: PlayerStatus;

  @CursorField(ID_CURSOR)
  cursor?: string;
}

@ApiSchema({ name: 'NewToken' })
export class NewTokenDto implements NewToken {
  @ApiProperty({ description: 'Shown only here: the service keeps its hash.' }) token!: string;
}

@ApiSchema({ name: 'Registration' })
export class RegistrationDto extends NewTokenDto implements Registration {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty() name!: string;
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
  @ApiProperty({ type: String, nullable: true, description: '`null` once erased.' }) name!: string | null;
}

@ApiSchema({ name: 'Account' })
export class AccountDto extends PlayerRefDto implements Account {
  @ApiProperty({ enum: PLAYER_STATUSES }) status!: PlayerStatus;
  @ApiProperty({ format: 'date-time' }) registeredAt!: string;
}

@ApiSchema({ name: 'AccountPage' })
export class AccountPageDto extends PageOf(AccountDto) {}
