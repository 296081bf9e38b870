/** A list that is read only as it is written. */
export class Paged<Item> {
  constructor(readonly pages: AsyncIterable<readonly Item[]>) {}
}

/** A document any of whose lists may be `Paged`. */
export type Streamed<Document> = {
  [Field in keyof Document]:
    Document[Field] | (NonNullable<Document[Field]> extends readonly (infer Item)[] ? Paged<Item> : never);
};

/** One JSON object, a page at a time, with a line for each field and for each item of a `Paged` list. */
export async function* jsonChunks(document: object): AsyncGenerator<string> {
  let beforeField = '{';
  for (const [name, value] of Object.entries(document)) {
    yield `${beforeField}\n${JSON.stringify(name)}: `;
    beforeField = ',';
    if (value instanceof Paged) yield* listChunks(value);
    else yield JSON.stringify(value);
  }
  yield '\n}\n';
}

async function* listChunks({ pages }: Paged<unknown>): AsyncGenerator<string> {
  let beforePage = '[';
  for await (const items of pages) {
    if (items.length === 0) continue;
    yield beforePage + items.map((item) => `\n  ${JSON.stringify(item)}`).join();
    beforePage = ',';
  }
  yield beforePage === '[' ? '[]' : '\n]';
}
