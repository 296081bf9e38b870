import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsOptional } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { nameText, type Page, type PlayerRef } from '#contract';
import { DEFAULT_LIMIT, IsLimit } from '../paging.js';
import { IsDialect } from './csv.js';
import { escapeHtml, sendHtml } from './html.js';
import { withStaleness } from './staleness.js';

/** A `ListQuery` that can also be had as a page. As a subclass, it would inherit a refusal of `html`. */
export class TableQuery {
  @ApiProperty({
    description:
      '`text` and `csv` are the same as `Accept: text/plain` and `text/csv`. `html` is a page that refreshes itself, and may be framed.',
  })
  @IsOptional()
  @IsIn(['json', 'text', 'csv', 'html'])
  format?: string;

  @IsLimit() limit = DEFAULT_LIMIT;
  @IsDialect() dialect?: string;
}

interface Ranked {
  readonly rank: number;
  readonly player: PlayerRef;
}

export interface Figure<Row> {
  readonly heading: string;
  readonly of: (row: Row) => string | number;
  /** The `main` one is what the table is ranked by. A narrow page leaves out each `detail`. */
  readonly kind: 'main' | 'plain' | 'detail';
}

/** All of it is text, so nothing that a user wrote can become markup. */
export interface TablePage<Row> {
  readonly title: string;
  readonly about: readonly string[];
  readonly figures: readonly Figure<Row>[];
  /** A word beside the player's name. */
  readonly markOf: (row: Row) => string | undefined;
  readonly whenEmpty: string;
}

export function sendTablePage<Row extends Ranked>(
  reply: FastifyReply,
  page: TablePage<Row>,
  read: { value: Page<Row> & { total?: number }; eventsBehind: number },
): void {
  const { items, next, total = items.length } = withStaleness(reply, read);
  const notes = [
    items.length === 0 && page.whenEmpty,
    total > items.length ? `${items.length} of ${total} players` : next !== null && 'More players follow.',
    read.eventsBehind > 0 && 'The latest results may be missing.',
  ];
  const parts = [
    `<p>${page.about.map((text) => `<bdi>${escapeHtml(text)}</bdi>`).join(' · ')}</p>`,
    ...(items.length > 0 ? [tableOf(page, items)] : []),
    ...notes.flatMap((note) => (note ? `<p>${escapeHtml(note)}</p>` : [])),
  ];
  sendHtml(reply, page.title, parts.join('\n'));
}

function tableOf<Row extends Ranked>(
  { title, figures, markOf }: TablePage<Row>,
  rows: readonly Row[],
): string {
  const headings = figures.map(
    ({ heading, kind }) => `<th scope="col" class="${kind}">${escapeHtml(heading)}</th>`,
  );
  const lines = rows.map((row) => {
    const cells = figures.map(({ of, kind }) => `<td class="${kind}">${escapeHtml(String(of(row)))}</td>`);
    return `<tr><td>${row.rank}</td>${nameCell(row.player, markOf(row))}${cells.join('')}</tr>`;
  });
  return `<table aria-label="${escapeHtml(title)}">
<thead><tr><th scope="col">Rank</th><th scope="col" class="name">Player</th>${headings.join('')}</tr></thead>
<tbody>
${lines.join('\n')}
</tbody>
</table>`;
}

/** A mark has a border, which no name can imitate. */
function nameCell({ name, bot }: PlayerRef, mark: string | undefined): string {
  const marks = [bot && 'bot', mark].flatMap((word) => (word ? ` <small>${escapeHtml(word)}</small>` : []));
  return `<th scope="row" class="name"><bdi>${escapeHtml(name ?? nameText({ name }))}</bdi>${marks.join('')}</th>`;
}
