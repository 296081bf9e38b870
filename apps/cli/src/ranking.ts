import type { FourfoldClient, RankingRequest, Standing } from '#client';
import { rankingTable } from '#contract';
import { readerFor } from './credentials.js';
import { withService } from './service.js';
import { print, printJson, type Shell } from './shell.js';

const LARGEST_PAGE = 500;

export interface RankingOptions extends RankingRequest {
  readonly url?: string;
  readonly limit: number;
  readonly json?: boolean;
}

export interface Top {
  readonly items: readonly Standing[];
  readonly total: number;
}

export function ranking({ url, json, ...request }: RankingOptions, shell: Shell): Promise<void> {
  return withService({ url }, shell, async (service) => {
    const top = await readTop(await readerFor(service, shell.env), request);
    if (json) printJson(shell.stdout, top);
    else print(shell.stdout, topText(top));
  });
}

export async function readTop(
  client: FourfoldClient,
  { limit = LARGEST_PAGE, ...request }: RankingRequest = {},
): Promise<Top> {
  const items: Standing[] = [];
  for (let cursor: string | undefined; ;) {
    const page = await client.ranking({
      ...request,
      cursor,
      limit: Math.min(limit - items.length, LARGEST_PAGE),
    });
    items.push(...page.items);
    if (page.next === null || items.length >= limit) return { items, total: page.total };
    cursor = page.next;
  }
}

export function topText({ items, total }: Top): string {
  if (total === 0) return 'Nobody has finished a rated game that counts here.';
  if (items.length === 0) return 'That player is not in this ranking.';
  return rankingTable(items) + (items.length < total ? `\n${items.length} of ${total} players shown.` : '');
}
