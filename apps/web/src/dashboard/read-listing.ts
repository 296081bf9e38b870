import type { FourfoldClient, Ranking, RankingRequest } from '#client';

const PAGE = 15;

/** A page further down, or the one above a player, for which the service has no cursor. */
export type Step = { readonly cursor: string } | { readonly above: string };

export interface Listing extends Ranking {
  /** What it is a page of, which may be wider than what was asked for. */
  readonly filter: RankingRequest;
}

interface Place {
  readonly around?: string;
  readonly step?: Step;
}

/** While no rating is established, it has the provisional ones. */
export async function readListing(
  client: FourfoldClient,
  filter: RankingRequest,
  place: Place = {},
): Promise<Listing> {
  const page = await readPage(client, filter, place);
  return page.total === 0 && filter.provisional === false
    ? readListing(client, { ...filter, provisional: undefined }, place)
    : { ...page, filter };
}

async function readPage(
  client: FourfoldClient,
  filter: RankingRequest,
  { around, step }: Place,
): Promise<Ranking> {
  if (!step || 'cursor' in step) return client.ranking({ ...filter, around, ...step, limit: PAGE });

  const ranking = await client.ranking({ ...filter, around: step.above, limit: 2 * PAGE + 1 });
  const end = Math.max(
    PAGE,
    ranking.items.findIndex(({ player }) => player.id === step.above),
  );
  return { ...ranking, items: ranking.items.slice(end - PAGE, end) };
}
