/** `requireSize` is asked as the bytes come, since a pipe has no size to ask for. */
export async function readBytes(
  input: AsyncIterable<Buffer>,
  requireSize: (bytes: number) => void,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    requireSize((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
