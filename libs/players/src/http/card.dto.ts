import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsOptional, isString, Matches, ValidateBy } from 'class-validator';
import { PLAIN_CODE, plainCode, TOKEN } from '#contract';
import { Normalise } from '#http';
import { IsNewToken } from './token.dto.js';

export const CODE_RULE = '12 to 64 letters and digits, made at random';

export function isCode(code: unknown): boolean {
  return isString(code) && PLAIN_CODE.test(plainCode(code));
}

export function IsNewCode(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description: `The card’s code, if you make it yourself: ${CODE_RULE}. It may have hyphens.`,
    }),
    Normalise((text) => text.trim()),
    IsOptional(),
    ValidateBy(
      { name: 'isCode', validator: { validate: isCode } },
      { message: `$property must be ${CODE_RULE}` },
    ),
  );
}

export function IsNewLinkSecret(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description: 'The secret of the card’s link, if you make it yourself, as you would a token.',
    }),
    Normalise((text) => text.trim()),
    IsOptional(),
    Matches(TOKEN, { message: '$property must be 43 to 256 characters of base64url, made at random' }),
  );
}

@ApiSchema({ name: 'CardRequest' })
export class CardBody {
  @IsNewCode() code?: string;
  @IsNewLinkSecret() linkSecret?: string;
}

@ApiSchema({ name: 'NewTokenRequest' })
export class NewTokenBody extends CardBody {
  @IsNewToken() token?: string;
}
