import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsOptional } from 'class-validator';
import { stringify } from 'csv-stringify/sync';
import type { FastifyReply } from 'fastify';
import { type Page, pagesOf } from '#contract';
import { DEFAULT_LIMIT, IsLimit } from '../paging.js';
import { withStaleness } from './staleness.js';
import { sendLines } from './stream.js';
import { wants } from './text.js';

export const CSV = 'text/csv';

export function IsDialect(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description: 'For CSV. `semicolon` also gives decimal commas.' }),
    IsOptional(),
    IsIn(['comma', 'semicolon']),
  );
}

/** The query of a list that can also be had whole, as CSV. As a `FormatQuery`, it would inherit a refusal of `csv`. */
export class ListQuery {
  @ApiProperty({ description: '`text` and `csv` are the same as `Accept: text/plain` and `text/csv`.' })
  @IsOptional()
  @IsIn(['json', 'text', 'csv'])
  format?: string;

  @IsLimit() limit = DEFAULT_LIMIT;

  @IsDialect() dialect?: string;
}

export interface CsvTable<Item> {
  readonly fileName: string;
  /** Each read is of its own instant. */
  readonly rowsARead: number;
  /** An interface: add a column only at the end. */
  readonly columns: Readonly<Record<string, (item: Item) => string | number | boolean | null | undefined>>;
}

/** Gets the page that the client asked for, or with `part`, one of the whole list. */
type ReadPage<Item> = (part?: {
  cursor: string | undefined;
  limit: number;
}) => Promise<{ value: Page<Item>; eventsBehind: number }>;

export async function sendList<Item>(
  reply: FastifyReply,
  { dialect }: { dialect?: string },
  table: CsvTable<Item>,
  read: ReadPage<Item>,
): Promise<void> {
  if (!wants(reply.request, 'csv', CSV)) return void reply.send(await read());

  async function* chunks(): AsyncGenerator<string> {
    const first = withStaleness(reply, await read({ cursor: undefined, limit: table.rowsARead }));
    reply.header('Content-Disposition', `attachment; filename="${table.fileName}"`);
    // Without the byte-order mark, Excel reads the file in the machine's legacy code page.
    yield `\uFEFF${toCsv([Object.keys(table.columns)], dialect)}`;

    const pages = pagesOf(async (cursor) =>
      cursor ? (await read({ cursor, limit: table.rowsARead })).value : first,
    );
    for await (const { items } of pages) {
      yield toCsv(
        items.map((item) => Object.values(table.columns).map((cell) => cell(item))),
        dialect,
      );
    }
  }
  return sendLines(reply, chunks(), CSV);
}

function toCsv(rows: unknown[][], dialect: string | undefined): string {
  const isSemicolon = dialect === 'semicolon';
  return stringify(rows, {
    delimiter: isSemicolon ? ';' : ',',
    record_delimiter: 'windows',
    escape_formulas: true,
    cast: {
      // Opened with the other separator, a text falls apart into cells, each of which could be a formula.
      string: (text) => text.replace(/(?<=[,;]"*)(?=[=+\-@])/g, "'"),
      boolean: String,
      number: (number) => (isSemicolon ? String(number).replace('.', ',') : String(number)),
    },
  });
}
