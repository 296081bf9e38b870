import type { FourfoldClient, RankingRequest, Standing } from '#client';
import { pagesOf, rankingTable } from '#contract';
import { readerFor } from './credentials.js';
import { groupIdOf } from './group.js';
import { seasonIdOf } from './season.js';
import { withService } from './service.js';
import { print, printJson, type Shell } from './shell.js';

const LARGEST_PAGE = 500;

export interface RankingOptions extends RankingRequest {
  readonly url?: string;
  readonly limit: number;
  readonly json?: boolean;
  readonly bots?: boolean;
  readonly established?: boolean;
}

export interface Top {
  readonly items: readonly Standing[];
  readonly total: number;
  /** Only of a ranking that looks back. */
  readonly position?: number;
}

export function ranking(
  { url, json, season, group, bots, established, ...request }: RankingOptions,
  shell: Shell,
): Promise<void> {
  return withService({ url }, shell, async (service) => {
    let isStale = false as boolean;
    const client = (await readerFor(service, shell.env)).withOptions({ onStale: () => (isStale = true) });
    const top = await readTop(client, {
      ...request,
      season: season === undefined ? undefined : await seasonIdOf(season, client),
      group: group === undefined ? undefined : await groupIdOf(group, client),
      players: bots ? 'bots' : undefined,
      provisional: established ? false : undefined,
    });
    if (isStale) print(shell.stderr, 'This ranking is out of date. If it stays so, tell an admin.');
    if (json) printJson(shell.stdout, top);
    else print(shell.stdout, topText(top, established) + positionText(top));
  });
}

export async function readTop(
  client: FourfoldClient,
  { limit = LARGEST_PAGE, ...request }: RankingRequest = {},
): Promise<Top> {
  let top: Top = { items: [], total: 0 };
  const pages = pagesOf((cursor) =>
    client.ranking({
      ...request,
      // A time that has not come yet would give each page a later moment.
      ...(cursor && { cursor, asOf: undefined, position: top.position }),
      limit: Math.min(limit - top.items.length, LARGEST_PAGE),
    }),
  );
  for await (const { items, total, position } of pages) {
    top = { items: [...top.items, ...items], total, position };
    if (top.items.length >= limit) break;
  }
  return top;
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
