import { MAX_BATCH_BYTES } from '#contract';

/** Room for what a request has around its list. */
const MOST_BYTES = MAX_BATCH_BYTES - 1024;

/** The items in their order, in parts that each fit a request. */
export function* batches<Item>(
  items: Iterable<Item>,
  most: number,
  sent: (item: Item) => unknown = (item) => item,
): Generator<Item[]> {
  let [batch, bytes]: [Item[], number] = [[], 0];
  for (const item of items) {
    const size = new TextEncoder().encode(JSON.stringify(sent(item))).length + 1;
    if (batch.length > 0 && (batch.length === most || bytes + size > MOST_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(item);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}
