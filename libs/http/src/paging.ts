import type { Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { matches } from 'class-validator';
import { ID_PATTERN, type Page, type PageRequest } from '#contract';
import { asWord, Field, IntegerField } from './input/fields.js';
import { FormatQuery } from './output/text.js';

/** A cursor holds the sort key of the last item sent: a number, an id, or both where numbers can tie. */
export const NUMBER_CURSOR = /^\d{1,15}$/;
export const ID_CURSOR = new RegExp(`^${ID_PATTERN}$`);
export const NUMBER_AND_ID_CURSOR = new RegExp(`^\\d{1,14}_${ID_PATTERN}$`);

export const DEFAULT_LIMIT = 50;

export const LIMIT = IntegerField({
  description: 'The most items to send.',
  minimum: 1,
  maximum: 500,
  default: DEFAULT_LIMIT,
});

export class PageQuery extends FormatQuery implements PageRequest {
  @LIMIT limit = DEFAULT_LIMIT;
}

export function CursorField(pattern: RegExp): PropertyDecorator {
  return Field(
    {
      forgive: asWord,
      fits: (value) => matches(value as string, pattern),
      expected: 'the "next" of an earlier page of this list',
      schema: { type: 'string' },
    },
    { description: 'The `next` of the previous page.' },
  );
}

export function cursorAt(number: number, id: string): string {
  return `${number}_${id}`;
}

export function readCursor(cursor: string): { number: number; id: string } {
  const [number, id = ''] = cursor.split('_');
  return { number: Number(number), id };
}

/** `rows` were read with `limit + 1`: the extra one shows that there is a next page. */
export function toPage<Row>(rows: readonly Row[], limit: number, cursorOf: (row: Row) => string): Page<Row> {
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return { items, next: last === undefined ? null : cursorOf(last) };
}

/** The base of a list's DTO. */
export function PageOf<Item>(item: Type<Item>): Type<Page<Item>> {
  class PageDto implements Page<Item> {
    @ApiProperty({ type: [item] })
    items!: Item[];

    @ApiProperty({
      type: String,
      nullable: true,
      description: 'The `cursor` of the next page, if there is one.',
    })
    next!: string | null;
  }
  return PageDto;
}

/** `layOut` is given at least one item. */
export function pageText<Item>(
  { items, next }: Page<Item>,
  layOut: (items: readonly Item[]) => string,
): string {
  if (items.length === 0) return 'Nothing to list.';
  return next === null ? layOut(items) : `${layOut(items)}\nThere is more: add cursor=${next}`;
}
