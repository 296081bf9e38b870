import type { FourfoldClient, RankingRequest } from '#client';
import { type Read, useRead } from '../state/use-read.js';
import { earlierDay } from './chosen-view.js';
import type { Listing } from './read-listing.js';

/** Players who are close now were mostly close then, so one reply usually has them all. */
const NEIGHBOURS = 200;

/** By player id. Whoever is missing was not ranked. */
export type Ranks = Partial<Record<string, number>>;

/** The ranks that the players of a page had under the same filter, when a day began. */
export function useEarlierRanks(
  { filter, items, total }: Listing,
  day: string | undefined,
  enabled: boolean,
): Read<Ranks> {
  const request = filter.asOf ? { ...filter, asOf: day } : { ...filter, to: earlierDay(filter.to, day) };
  const ids = items.map(({ player }) => player.id).sort();
  // Only an erasure changes what was published, and that changes the total too.
  return useRead(['earlier', request, ids, total], (client) => readRanks(client, request, ids), {
    enabled: enabled && day !== undefined,
    isFinal: filter.asOf !== undefined,
  });
}

/** It takes one request for the top, and at most one more for each player. */
async function readRanks(
  client: FourfoldClient,
  request: RankingRequest,
  ids: readonly string[],
): Promise<Ranks> {
  const ranks = new Map<string, number>();
  for (const around of [undefined, ...ids]) {
    if (around && ranks.has(around)) continue;
    const { items, total } = await client.ranking({ ...request, around, limit: NEIGHBOURS });
    for (const { player, rank } of items) ranks.set(player.id, rank);
    if (ranks.size >= total) break;
  }
  return Object.fromEntries(ids.map((id) => [id, ranks.get(id)]));
}
