import type { FourfoldClient, RankingRequest, Standing } from '#client';
import { rankingTable } from '#contract';
import { readerFor } from './credentials.js';
import { seasonIdOf } from './season.js';
import { withService } from './service.js';
import { print, printJson, type Shell } from './shell.js';

const LARGEST_PAGE = 500;

export interface RankingOptions extends RankingRequest {
  readonly url?: string;
  readonly limit: number;
  readonly json?: boolean;
  readonly established?: boolean;
}

export interface Top {
  readonly items: readonly Standing[];
  readonly total: number;
  /** Only of a ranking that looks back. */
  readonly position?: number;
}

export function ranking(
  { url, json, season, established, ...request }: RankingOptions,
  shell: Shell,
): Promise<void> {
  return withService({ url }, shell, async (service) => {
    const client = await readerFor(service, shell.env);
    const top = await readTop(client, {
      ...request,
      season: season === undefined ? undefined : await seasonIdOf(season, client),
      provisional: established ? false : undefined,
    });
    if (json) printJson(shell.stdout, top);
    else print(shell.stdout, topText(top, established) + positionText(top));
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
    const { next, total, position } = page;
    if (next === null || items.length >= limit) return { items, total, position };
    cursor = next;
    // A time that has not come yet would give each page a later moment.
    request = { ...request, asOf: undefined, position };
  }
}

export function topText({ items, total }: Top, isEstablishedOnly = false): string {
  if (total === 0 && isEstablishedOnly) return 'Nobody with an established rating is ranked here.';
  if (total === 0) return 'Nobody has finished a rated game that counts here.';
  if (items.length === 0) return 'That player is not in this ranking.';
  return rankingTable(items) + (items.length < total ? `\n${items.length} of ${total} players shown.` : '');
}

function positionText({ position }: Top): string {
  return position === undefined
    ? ''
    : `\nAs of position ${position} in the log. To get this table again, use --position ${position}.`;
}
