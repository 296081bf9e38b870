import { MAX_ROSTER_BYTES, requireSize, UnreadableFile } from '#sheets';

/** What `read` makes of pasted text, or why nothing can be read from it. */
export function orFault<Sheet>(text: string, read: (text: string) => Sheet): Sheet | UnreadableFile {
  try {
    requireSize(text.length, MAX_ROSTER_BYTES);
    return read(text);
  } catch (error) {
    if (error instanceof UnreadableFile) return error;
    throw error;
  }
}
