export interface Page<Item> {
  items: readonly Item[];
  /** The `cursor` of the next page, or `null` on the last. */
  next: string | null;
}
