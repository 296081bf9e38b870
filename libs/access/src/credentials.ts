import { Injectable } from '@nestjs/common';
import type { Identity } from '#contract';
import { Database } from '#database';
import { type Aggregate, Batcher, idOf, isInCategory, SideTable } from '#event-store';
import { hashToken } from './token.js';

export function tokenCredential(token: string): string {
  return `token ${hashToken(token)}`;
}

/** An issuer is a URL, and so has no space. */
export function identityCredential(issuer: string, subject: string): string {
  return `identity ${issuer} ${subject}`;
}

export function identityIn(credential: string): Identity {
  const [, issuer = '', ...subject] = credential.split(' ');
  return { issuer, subject: subject.join(' ') };
}

/** What a caller is recognised by, under the event that granted it. Only its stream says whether it still holds. */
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

  async hasAny(credentials: readonly string[]): Promise<boolean> {
    const rows = await this.database.query<unknown[]>(
      'SELECT FROM credentials WHERE text = ANY ($1) LIMIT 1',
      [credentials],
    );
    return rows.length > 0;
  }

  /** The id of its stream and the version of its event, if it was granted in this aggregate. */
  async find(
    aggregate: Pick<Aggregate, 'category'>,
    credential: string,
  ): Promise<{ id: string; version: number } | undefined> {
    const row = await this.lookups.add(credential);
    if (!row || !isInCategory(row.stream, aggregate.category)) return undefined;
    return { id: idOf(aggregate, row.stream), version: row.version };
  }
}
