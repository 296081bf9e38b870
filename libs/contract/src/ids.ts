export const ID_PATTERN = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';

const ID = new RegExp(`^${ID_PATTERN}$`);

/** The id that `text` spells, in any letter case, if it spells one. */
export function readId(text: string): string | undefined {
  const id = text.trim().toLowerCase();
  return ID.test(id) ? id : undefined;
}

/** The id of a tournament or a recorded game begins with the time at which it was made. In epoch milliseconds. */
export function timeOfId(id: string): number {
  return parseInt(id.replace('-', '').slice(0, 12), 16);
}
