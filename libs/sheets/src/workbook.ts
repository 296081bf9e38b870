import { unzipSync, zipSync } from 'fflate';
import readWorkbook, { type CellValue, type Sheet } from 'read-excel-file/universal';
import { quoted, UnreadableFile } from './faults.js';

/** A cell takes several times the room in XML that it does in CSV. */
const XML_PER_BYTE = 20;
const MOST_XML_BYTES = 100 * 1024 * 1024;

/** Before this, a spreadsheet's date is only a time of day. */
const FIRST_DAY = Date.UTC(1900, 0, 1);

/** One line for each row, so that a fault's line is the row's number. */
export async function workbookText(bytes: Uint8Array, mostBytes: number, name?: string): Promise<string> {
  const sheets = (await sheetsIn(bytes, mostBytes)).filter(({ data }) => data.length > 0);
  const names = sheets.map(({ sheet }) => sheet);
  const [chosen, other] = sheets.filter(({ sheet }) => name === undefined || sheet === name);
  if (names.length === 0) return '';
  if (!chosen || other) {
    const lack = name === undefined ? 'several sheets' : `nothing in a sheet ${quoted(name)}. It has`;
    throw new UnreadableFile(
      'unclear-sheet',
      `The workbook has ${lack}: ${names.map(quoted).join(', ')}.`,
      names,
    );
  }
  return chosen.data.map((row) => row.map(cellText).join('\t')).join('\n');
}

async function sheetsIn(bytes: Uint8Array, mostBytes: number): Promise<Sheet<string>[]> {
  try {
    const stored = uncompressed(bytes, Math.min(XML_PER_BYTE * mostBytes, MOST_XML_BYTES));
    // A number stays as it is written, so that moves that were rounded can be told.
    return await readWorkbook(stored, { parseNumber: (digits) => digits });
  } catch (error) {
    if (error instanceof UnreadableFile) throw error;
    throw new UnreadableFile(
      'not-text',
      'This is a damaged workbook, or another kind of ZIP file, like .ods. Save the sheet as .xlsx or CSV UTF-8.',
    );
  }
}

/** The library would unpack any amount, and large parts in a worker, which the web app's policy forbids. */
function uncompressed(bytes: Uint8Array, mostBytes: number): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/i.test(name)) return false;
      if ((size += originalSize) > mostBytes)
        throw new UnreadableFile('too-large', 'The workbook is too large. Save the sheet as CSV UTF-8.');
      return true;
    },
  });
  return zipSync(parts, { level: 0 });
}

function cellText(cell: CellValue<string> | null): string {
  if (typeof cell === 'object' && cell) return dateText(cell);
  const text = String(cell ?? '').replace(/[\t\r\n]+/g, ' ');
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A workbook's times have no zone, and as fractions of a day they can be a millisecond short. */
function dateText(date: Date): string {
  const at = Math.round(date.getTime() / 1000) * 1000;
  const text = new Date(at).toJSON() as string | null;
  if (!text) return '#NUM!';
  const [day, time] = [text.slice(0, 10), text.slice(11, 19).replace(/:00$/, '')];
  if (at < FIRST_DAY) return time;
  return time === '00:00' ? day : `${day} ${time}`;
}
