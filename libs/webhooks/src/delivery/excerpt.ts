import { withoutPassword } from '../domain/passwords.js';

const LONGEST = 200;

/** Far more than is shown, so that a password is whole when it is looked for. */
const KEPT_BYTES = 32_768;

/** Reads an answer to its end, and gives its start as one line, with no control characters and no password. */
export async function excerptOf(answer: AsyncIterable<Buffer>, url: string): Promise<string> {
  let kept = Buffer.alloc(0);
  for await (const chunk of answer) if (kept.length < KEPT_BYTES) kept = Buffer.concat([kept, chunk]);

  const start = withoutPassword(kept.toString(), url).slice(0, 10 * LONGEST);
  const line = Array.from(start.replace(/[\p{C}\s]+/gu, ' ').trim());
  return line.slice(0, LONGEST).join('') + (line.length > LONGEST ? '…' : '');
}
