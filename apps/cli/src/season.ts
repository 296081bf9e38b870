import type { FourfoldClient, Season } from '#client';
import { allItems } from '#contract';
import { Failure } from './failure.js';

/** Names need not be unique, so one that several seasons have is refused. */
export async function seasonIdOf(idOrName: string, client: FourfoldClient): Promise<string> {
  const seasons = await allItems((cursor) => client.seasons({ limit: 500, cursor }));
  const sought = idOrName.normalize('NFC').trim();
  const matches = [
    seasons.filter(({ id }) => id === sought.toLowerCase()),
    seasons.filter(({ name }) => name === sought),
    seasons.filter(({ name }) => name.toLowerCase() === sought.toLowerCase()),
  ].find(({ length }) => length > 0);

  if (matches?.length === 1 && matches[0]) return matches[0].id;
  if (matches) throw new Failure(`Several seasons have that name. Give the id of one:${listOf(matches)}`);
  if (seasons.length === 0) throw new Failure('There are no seasons.');
  throw new Failure(`No season has that id or name. The latest are:${listOf(seasons.slice(0, 20))}`);
}

function listOf(seasons: readonly Season[]): string {
  return seasons.map(({ id, from, to, name }) => `\n${id}  ${from} to ${to}  ${name}`).join('');
}
