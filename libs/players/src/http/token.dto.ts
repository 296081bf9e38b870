import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsOptional, Matches } from 'class-validator';
import { TOKEN } from '#contract';
import { InvalidRequest, Normalise } from '#http';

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

export function tokenInUse(): InvalidRequest {
  return InvalidRequest.of('token', 'is in use already. Make a new one');
}
