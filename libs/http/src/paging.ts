import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsInt, IsOptional, Matches, Max, Min } from 'class-validator';
import { ID_PATTERN, type Page } from '#contract';
import { asWord, Normalise } from './input/normalise.js';
import { FormatQuery } from './output/text.js';

/** A cursor holds the sort key of the last item sent: a number, an id, or both where numbers can tie. */
export const NUMBER_CURSOR = /^\d{1,15}$/;
export const ID_CURSOR = new RegExp(`^${ID_PATTERN}$`);
export const NUMBER_AND_ID_CURSOR = new RegExp(`^\\d{1,14}_${ID_PATTERN}$`);

export const DEFAULT_LIMIT = 50;

export function IsLimit(): PropertyDecorator {
  return applyDecorators(ApiProperty({ description: 'The most items to send.' }), IsInt(), Min(1), Max(500));
}

export class PageQuery extends FormatQuery {
  @IsLimit() limit = DEFAULT_LIMIT;
}

export function IsCursor(pattern: RegExp): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description: 'The `next` of the previous page.' }),
    Normalise(asWord),
    IsOptional(),
    Matches(pattern, { message: '$property must be the "next" of an earlier page of this list' }),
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

/** `layOut` is given at least one item. */
export function pageText<Item>(
  { items, next }: Page<Item>,
  layOut: (items: readonly Item[]) => string,
): string {
  if (items.length === 0) return 'Nothing to list.';
  return next === null ? layOut(items) : `${layOut(items)}\nThere is more: add cursor=${next}`;
}
