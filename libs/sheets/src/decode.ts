import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { UnreadableFile } from './faults.js';

const MIB = 1024 * 1024;

export const MAX_ROSTER_BYTES = MIB;
export const MAX_GAMES_BYTES = 50 * MIB;

const SIGNATURES = [
  ['PK\x03\x04', 'a workbook (.xlsx or .ods) or another ZIP file'],
  ['\xD0\xCF\x11\xE0', 'a workbook (.xls) or another Office file'],
  ['%PDF-', 'a PDF file'],
  ['\x1F\x8B', 'a gzip file'],
  ['\x89PNG', 'a picture'],
  ['\xFF\xD8\xFF', 'a picture'],
] as const;

/** Whether `decode` knows this label, like `windows-1250` or `latin2`. */
export function isEncoding(label: string): boolean {
  return ![null, 'replacement'].includes(normalizeEncoding(label));
}

/** To call before a file is read, with its size, or while it is, with the bytes so far. */
export function requireSize(bytes: number, limit: number): void {
  if (bytes > limit)
    throw new UnreadableFile('too-large', `The file is over the limit of ${limit / MIB} MiB. Split it.`);
}

/** A byte-order mark goes before `encoding`. Nothing is guessed. */
export function decode(bytes: Uint8Array, encoding = 'utf-8'): string {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const [, kind] = SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (kind) throw new UnreadableFile('not-text', `This is ${kind}. Save the sheet as CSV UTF-8.`);

  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
  const name = decoder.encoding.replace('utf', 'UTF');
  let text;
  try {
    text = decoder.decode(bytes);
  } catch {
    throw new UnreadableFile('not-in-encoding', `The file is not ${name} text. Save it as CSV UTF-8.`);
  }
  if (text.includes('\0'))
    throw new UnreadableFile(
      'not-in-encoding',
      `The file is not ${name} text: it is binary, or in UTF-16 with no byte-order mark. Save it as CSV UTF-8.`,
    );
  return text;
}
