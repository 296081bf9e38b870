import { type Options, stringify } from 'csv-stringify/sync';

/** No text becomes a formula in a spreadsheet. `nameIn` undoes what that takes. */
export function writeCsv(rows: (readonly (string | number)[])[], options: Options = {}): string {
  return stringify(rows, {
    ...options,
    escape_formulas: true,
    // Opened with the other separator, a text falls apart into cells, each of which could be a formula.
    cast: { string: (text) => text.replace(/(?<=[,;]"*)(?=[=+\-@])/g, "'") },
  });
}
