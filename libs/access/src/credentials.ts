import { Injectable } from '@nestjs/common';
import { type Card, type Identity, plainCode } from '#contract';
import { Database } from '#database';
import {
  type Aggregate,
  Batcher,
  idOf,
  type InlineRow,
  isInCategory,
  type Place,
  SideTable,
} from '#event-store';
import { hashToken } from './token.js';

export function tokenCredential(token: string): string {
  return `token ${hashToken(token)}`;
}

export type CardPart = 'code' | 'link';

/** One for both of a card's secrets, since one event issues them. */
export function cardCredential({ code, linkSecret }: Card): string {
  return `card ${hashOf('code', code)} ${hashOf('link', linkSecret)}`;
}

function hashOf(part: CardPart, secret: string): string {
  return hashToken(part === 'code' ? plainCode(secret) : secret);
}

/** An issuer is a URL, and so has no space. */
export function identityCredential(issuer: string, subject: string): string {
  return `identity ${issuer} ${subject}`;
}

export function identityIn(credential: string): Identity {
  const [, issuer = '', ...subject] = credential.split(' ');
  return { issuer, subject: subject.join(' ') };
}

interface Grant {
  readonly id: string;
  readonly version: number;
}

/** What a caller is recognised by, under the event that granted it, unless it has been moved. Its stream says whether it still holds. */
@Injectable()
export class Credentials extends SideTable {
  /** Anybody can send made-up tokens, so those that come together share a query. */
  private readonly lookups = new Batcher(async (credentials: string[]) => {
    const rows = await this.database.query<{ stream: string; version: number; text: string }[]>(
      'SELECT stream, version, text FROM credentials WHERE text = ANY ($1)',
      [credentials],
    );
    const byText = new Map(rows.map((row) => [row.text, row]));
    return credentials.map((credential) => byText.get(credential));
  });

  constructor(database: Database) {
    super(database, 'credentials');
  }

  /** For the `rows` of a decision: puts the one credential of a stream under this event. */
  moveTo({ stream, version }: Place): InlineRow {
    return {
      table: 'credentials',
      sql: 'UPDATE credentials SET version = $2 WHERE stream = $1 RETURNING stream',
      parameters: [stream, version],
      count: 'any',
    };
  }

  async hasAny(credentials: readonly string[]): Promise<boolean> {
    const rows = await this.database.query<unknown[]>(
      'SELECT FROM credentials WHERE text = ANY ($1) LIMIT 1',
      [credentials],
    );
    return rows.length > 0;
  }

  /** The id of its stream and the version of its event, if it was granted in this aggregate. */
  async find(aggregate: Pick<Aggregate, 'category'>, credential: string): Promise<Grant | undefined> {
    return grantIn(aggregate, await this.lookups.add(credential));
  }

  /** The same, for a card of which one secret is known. */
  async findCard(
    aggregate: Pick<Aggregate, 'category'>,
    part: CardPart,
    secret: string,
  ): Promise<Grant | undefined> {
    const [row] = await this.database.query<Place[]>(
      `SELECT stream, version FROM credentials WHERE text LIKE 'card %' AND split_part(text, ' ', ${part === 'code' ? 2 : 3}) = $1`,
      [hashOf(part, secret)],
    );
    return grantIn(aggregate, row);
  }
}

function grantIn(aggregate: Pick<Aggregate, 'category'>, row: Place | undefined): Grant | undefined {
  if (!row || !isInCategory(row.stream, aggregate.category)) return undefined;
  return { id: idOf(aggregate, row.stream), version: row.version };
}
