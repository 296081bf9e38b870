import { readInTurn } from './turns.js';

/**
 * A long read, a page of `size` rows after another until one is short. No page that it gives is empty.
 *
 * Every page after the first waits for its turn. So `read` must not wait for a turn itself, which would never come.
 */
export async function* readPages<Row>(
  size: number,
  read: (last: Row | undefined) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  let page = await read(undefined);
  while (page.length > 0) {
    const last = page[size - 1];
    yield page;
    if (last === undefined) return;
    page = await readInTurn(() => read(last));
  }
}
