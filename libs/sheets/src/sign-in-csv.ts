import { type NewPlayer, signInLink } from '#contract';
import { writeCsv } from './write-csv.js';

export const CARD_COLUMNS = ['name', 'id', 'token', 'link', 'code'] as const;

export interface CsvForm {
  readonly header?: boolean;
  /** Excel needs it to read a file as UTF-8. */
  readonly bom?: boolean;
  /** One that a card does not have is left empty. */
  readonly columns?: readonly string[];
  readonly delimiter?: string;
  readonly lineEnd?: string;
}

/** A new card for a player who exists comes with no token. */
type CsvCard = Omit<NewPlayer, 'token'> & { readonly token?: string };

export function signInCsv(
  players: readonly CsvCard[],
  appUrl: string,
  { header = true, bom = false, columns = CARD_COLUMNS, delimiter = ',', lineEnd = '\n' }: CsvForm = {},
): string {
  const rows = players.map(({ name, id, token = '', code = '', linkSecret }) => {
    const cells: Record<(typeof CARD_COLUMNS)[number], string> = {
      name,
      id,
      token,
      link: signInLink(appUrl, { token, linkSecret }),
      code,
    };
    const byColumn = new Map(Object.entries(cells));
    return columns.map((column) => byColumn.get(column) ?? '');
  });
  return writeCsv(header ? [columns, ...rows] : rows, { bom, delimiter, record_delimiter: lineEnd });
}
