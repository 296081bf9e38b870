import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsBoolean, IsOptional, IsString, Matches } from 'class-validator';
import { SHARED_IDLE_MINUTES, TOKEN } from '#contract';
import { Normalise } from '#http';

export function IsNewToken(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description:
        'The new token, if you make it yourself: 32 random bytes or more, in base64url. The request can then be repeated.',
    }),
    Normalise((text) => text.trim()),
    IsOptional(),
    Matches(TOKEN, { message: '$property must be 43 to 256 characters of base64url, made at random' }),
  );
}

export function IsTicket(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description: 'From a first sign-in. It links the player to that account at the provider.',
    }),
    Normalise((text) => text.trim()),
    IsString({ message: '$property must be the ticket from POST /v1/sign-in/finish' }),
  );
}

export function IsShared(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description: `Others use this device. The token then lapses after ${SHARED_IDLE_MINUTES} idle minutes, and cannot make a code, replace tokens or erase.`,
    }),
    IsOptional(),
    IsBoolean(),
  );
}
