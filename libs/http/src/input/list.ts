import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { ValidateBy } from 'class-validator';

interface ListOptions {
  readonly description: string;
  /** The schema of an item. */
  readonly items: object;
  readonly least?: number;
  readonly most: number;
  /** Completes "a list of so many ...". */
  readonly noun: string;
  readonly fits: (item: unknown) => boolean;
  /** For each item that is text. */
  readonly normalise?: (text: string) => unknown;
}

export function IsList({
  description,
  items,
  least = 1,
  most,
  noun,
  fits,
  normalise,
}: ListOptions): PropertyDecorator {
  const validate = (list: unknown): boolean =>
    Array.isArray(list) && list.length >= least && list.length <= most && list.every(fits);
  const normaliseEach = ({ value }: { value: unknown }): unknown =>
    Array.isArray(value)
      ? value.map((item: unknown) => (typeof item === 'string' ? normalise?.(item) : item))
      : value;

  return applyDecorators(
    ApiProperty({ description, type: 'array', items, minItems: least, maxItems: most }),
    ...(normalise ? [Transform(normaliseEach)] : []),
    ValidateBy(
      { name: 'isList', validator: { validate } },
      {
        message: `$property must be a list of ${least < most ? `${least} to ` : ''}${most.toLocaleString('en')} ${noun}`,
      },
    ),
  );
}
