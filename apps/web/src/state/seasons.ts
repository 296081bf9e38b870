import type { FourfoldClient, Season } from '#client';
import { allItems } from '#contract';
import { reader } from './accounts.js';
import { type Read, useRead } from './use-read.js';

function readSeasons(client: FourfoldClient): Promise<Season[]> {
  return allItems((cursor) => client.seasons({ limit: 500, cursor }));
}

export async function seasonExists(id: string): Promise<boolean> {
  return (await readSeasons(reader.value)).some((season) => season.id === id);
}

export function useSeasons(): Read<Season[]> {
  return useRead(['seasons'], readSeasons);
}
