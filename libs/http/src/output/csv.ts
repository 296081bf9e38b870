import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsOptional } from 'class-validator';
import { stringify } from 'csv-stringify/sync';
import type { FastifyReply, FastifyRequest } from 'fastify';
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
  readonly privateColumn?: PrivateColumn<Item>;
}

/** A last column, of text that the items lack, which only some callers get. */
interface PrivateColumn<Item> {
  readonly heading: string;
  readonly isFor: (request: FastifyRequest) => Promise<boolean>;
  readonly read: (items: readonly Item[]) => Promise<(string | undefined)[]>;
}

/** Always in quotes, which is CSV's only way to say that digits are text. */
interface QuotedText {
  readonly text?: string;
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
    const last = await privateColumnFor(reply, table);
    // Without the byte-order mark, Excel reads the file in the machine's legacy code page.
    yield `\uFEFF${toCsv([[...Object.keys(table.columns), ...(last ? [last.heading] : [])]], dialect)}`;

    const pages = pagesOf(async (cursor) =>
      cursor ? (await read({ cursor, limit: table.rowsARead })).value : first,
    );
    for await (const { items } of pages) {
      const texts = await last?.read(items);
      yield toCsv(
        items.map((item, index) => [
          ...Object.values(table.columns).map((cell) => cell(item)),
          ...(texts ? [{ text: texts[index] } satisfies QuotedText] : []),
        ]),
        dialect,
      );
    }
  }
  return sendLines(reply, chunks(), CSV);
}

async function privateColumnFor<Item>(
  reply: FastifyReply,
  { privateColumn }: CsvTable<Item>,
): Promise<PrivateColumn<Item> | undefined> {
  if (!privateColumn) return undefined;
  reply.header('Vary', [reply.getHeader('Vary'), 'Authorization'].filter(Boolean).join(', '));
  if (!(await privateColumn.isFor(reply.request))) return undefined;
  reply.header('Cache-Control', 'no-store');
  return privateColumn;
}

/** Opened with the other separator, a text falls apart into cells, each of which could be a formula. */
function withoutFormulas(text: string): string {
  return text.replace(/(?<=[,;]"*)(?=[=+\-@])/g, "'");
}

function toCsv(rows: unknown[][], dialect: string | undefined): string {
  const isSemicolon = dialect === 'semicolon';
  return stringify(rows, {
    delimiter: isSemicolon ? ';' : ',',
    record_delimiter: 'windows',
    escape_formulas: true,
    cast: {
      string: withoutFormulas,
      object: ({ text = '' }: QuotedText) => ({ value: withoutFormulas(text), quoted: true }),
      boolean: String,
      number: (number) => (isSemicolon ? String(number).replace('.', ',') : String(number)),
    },
  });
}
