import type { FourfoldClient, Season } from '#client';
import { reader } from './accounts.js';
import { type Read, useRead } from './use-read.js';

async function readSeasons(client: FourfoldClient): Promise<Season[]> {
  const pages = [await client.seasons({ limit: 500 })];
  for (let cursor; (cursor = pages.at(-1)?.next);) pages.push(await client.seasons({ limit: 500, cursor }));
  return pages.flatMap(({ items }) => items);
}

export async function seasonExists(id: string): Promise<boolean> {
  return (await readSeasons(reader.value)).some((season) => season.id === id);
}

export function useSeasons(): Read<Season[]> {
  return useRead(['seasons'], readSeasons);
}
