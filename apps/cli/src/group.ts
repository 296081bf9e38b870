import type { FourfoldClient } from '#client';
import { allItems, readId } from '#contract';
import { Failure } from './failure.js';

/** An id is not looked for in the list, since a deleted group still has its past rankings. */
export async function groupIdOf(idOrName: string, client: FourfoldClient): Promise<string> {
  const id = readId(idOrName);
  if (id) return id;

  const groups = await allItems((cursor) => client.groups({ limit: 500, cursor }));
  const found = groups.find(({ name }) => plain(name) === plain(idOrName));
  if (found) return found.id;
  if (groups.length === 0) throw new Failure('There are no groups.');
  const latest = groups.slice(0, 20).map((group) => `\n${group.id}  ${group.name}`);
  throw new Failure(`No group has that id or name. The latest are:${latest.join('')}`);
}

function plain(name: string): string {
  return name.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();
}
