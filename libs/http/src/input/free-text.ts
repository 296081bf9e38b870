import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsOptional, Matches } from 'class-validator';
import { MAX_NOTE_LENGTH } from '#contract';
import { Normalise } from './normalise.js';

/** Control characters, halves of characters, and the controls that reorder the text around them. */
const UNPRINTABLE = String.raw`\p{Cc}\p{Cs}\p{Bidi_Control}`;

export function IsTitle(example: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ minLength: 1, maxLength: 80, example }),
    Normalise((text) => text.normalize('NFC').trim()),
    Matches(new RegExp(String.raw`^(?=.*[\p{L}\p{N}\p{P}\p{S}])[^${UNPRINTABLE}]{1,80}$`, 'u'), {
      message: '$property must be 1 to 80 printable characters',
    }),
  );
}

export function IsNote(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description: 'Only the audit shows it, and it can be erased.',
      maxLength: MAX_NOTE_LENGTH,
    }),
    Normalise((text) => text.normalize('NFC').replace(/\r\n?/g, '\n').replaceAll('\t', ' ').trim()),
    IsOptional(),
    Matches(new RegExp(`^(\n|[^${UNPRINTABLE}]){0,${MAX_NOTE_LENGTH}}$`, 'u'), {
      message: `$property must be at most ${MAX_NOTE_LENGTH} printable characters`,
    }),
  );
}
