import { Injectable } from '@nestjs/common';
import { KEY_TOKEN } from '#contract';
import { EventStore, Repository, streamOf, Texts } from '#event-store';
import { Credentials, tokenCredential } from './credentials.js';
import type { KeyEvent, KeyState } from './domain/key.js';
import { KEY } from './key.aggregate.js';

@Injectable()
export class KeyRepository extends Repository<KeyState, KeyEvent> {
  constructor(
    store: EventStore,
    private readonly credentials: Credentials,
    private readonly texts: Texts,
  ) {
    super(KEY, store);
  }

  /** Also a revoked one. It always asks the database, so every node knows of a revocation at once. */
  async withToken(token: string): Promise<KeyState | undefined> {
    const granted = KEY_TOKEN.test(token) && (await this.credentials.find(KEY, tokenCredential(token)));
    return granted ? (await this.load(granted.id)).state : undefined;
  }

  /** In the order of the ids. */
  namesOf(ids: readonly string[]): Promise<(string | null)[]> {
    return this.texts.read(ids.map((id) => ({ stream: streamOf(KEY, id), version: 1 })));
  }
}
