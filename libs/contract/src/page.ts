export interface Page<Item> {
  items: readonly Item[];
  /** The `cursor` of the next page, or `null` on the last. */
  next: string | null;
}

/** Each page of a list, from the first. None is read before it is asked for. */
export async function* pagesOf<OnePage extends Page<unknown>>(
  read: (cursor: string | undefined) => Promise<OnePage>,
): AsyncGenerator<OnePage> {
  let cursor: string | undefined;
  do {
    const page = await read(cursor);
    yield page;
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
}

/** A whole list, or its first `most` items. */
export async function allItems<Item>(
  read: (cursor: string | undefined) => Promise<Page<Item>>,
  most = Infinity,
): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of pagesOf(read)) if (items.push(...page.items) >= most) break;
  return items.slice(0, most);
}
