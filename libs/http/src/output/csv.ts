import { stringify } from 'csv-stringify/sync';
import type { FastifyReply } from 'fastify';
import type { Page } from '#contract';
import { ChoiceField } from '../input/fields.js';
import { DEFAULT_LIMIT, LIMIT } from '../paging.js';
import { withStaleness } from './staleness.js';
import { sendLines } from './stream.js';
import { FormatQuery, wants } from './text.js';

export const CSV = 'text/csv';

/** The query of a list that can also be had whole, as CSV. */
export class ListQuery extends FormatQuery {
  @LIMIT limit = DEFAULT_LIMIT;

  @ChoiceField(['json', 'text', 'csv'], {
    description: '`text` and `csv` are the same as `Accept: text/plain` and `text/csv`.',
  })
  override format?: string = undefined;

  @ChoiceField(['comma', 'semicolon'], { description: 'For CSV. `semicolon` also gives decimal commas.' })
  dialect?: string;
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
  { dialect }: ListQuery,
  table: CsvTable<Item>,
  read: ReadPage<Item>,
): Promise<void> {
  if (!wants(reply.request, 'csv', CSV)) return void reply.send(withStaleness(reply, await read()));

  async function* chunks(): AsyncGenerator<string> {
    let page = withStaleness(reply, await read({ cursor: undefined, limit: table.rowsARead }));
    reply.header('Content-Disposition', `attachment; filename="${table.fileName}"`);
    // Without the byte-order mark, Excel reads the file in the machine's legacy code page.
    yield `\uFEFF${toCsv([Object.keys(table.columns)], dialect)}`;

    for (;;) {
      yield toCsv(
        page.items.map((item) => Object.values(table.columns).map((cell) => cell(item))),
        dialect,
      );
      if (page.next === null) return;
      page = (await read({ cursor: page.next, limit: table.rowsARead })).value;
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
