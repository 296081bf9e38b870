import { decode } from './decode.js';

export interface FileForm {
  /** Of a text file. */
  readonly encoding?: string;
  /** Of a workbook. */
  readonly sheet?: string;
}

/** A text file's text, or a workbook's cells as if they were pasted. A workbook's reader is loaded only for one. */
export async function fileText(
  bytes: Uint8Array,
  mostBytes: number,
  { encoding, sheet }: FileForm,
): Promise<string> {
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== 'PK\x03\x04') return decode(bytes, encoding);
  const { workbookText } = await import('./workbook.js');
  return workbookText(bytes, mostBytes, sheet);
}
