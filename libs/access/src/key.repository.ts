import { Injectable } from '@nestjs/common';
import { KEY_TOKEN } from '#contract';
import { EventStore, idOf, isInCategory, Repository, streamOf, Texts } from '#event-store';
import type { Caller } from '#principal';
import { Credentials, tokenCredential } from './credentials.js';
import { type KeyEvent, type KeyState, revokeKey } from './domain/key.js';
import { KEY } from './key.aggregate.js';

/** The version of a key's `KeyRevoked`. */
const REVOKED = 2;

@Injectable()
export class KeyRepository extends Repository<KeyState, KeyEvent> {
  constructor(
    store: EventStore,
    private readonly credentials: Credentials,
    private readonly texts: Texts,
  ) {
    super(KEY, store);
  }

  /** Never a revoked one. It always asks the database, so every node knows of a revocation at once. */
  async withToken(token: string): Promise<KeyState | undefined> {
    const granted = KEY_TOKEN.test(token) && (await this.credentials.find(KEY, tokenCredential(token)));
    if (!granted || granted.version === REVOKED) return undefined;
    const { state } = await this.load(granted.id);
    return state?.revokedAt ? undefined : state;
  }

  /** The token's hash moves under the revocation. So it stays refused if the log loses that event, and no new key can take it. */
  async revoke(id: string, caller: Caller): Promise<void> {
    await this.execute(id, caller, { command: 'RevokeKey' }, (key) => ({
      events: revokeKey(key),
      rows: [this.credentials.moveTo({ stream: streamOf(KEY, id), version: REVOKED })],
    }));
  }

  /** The ids of the keys that the log still has, but whose revocation it has lost. */
  async lostRevocations(): Promise<string[]> {
    const ids = [];
    for (const { stream } of await this.credentials.orphans()) {
      if (!isInCategory(stream, KEY.category)) continue;
      const { state } = await this.load(idOf(KEY, stream));
      if (state) ids.push(state.id);
    }
    return ids;
  }

  /** In the order of the ids. */
  namesOf(ids: readonly string[]): Promise<(string | null)[]> {
    return this.texts.read(ids.map((id) => ({ stream: streamOf(KEY, id), version: 1 })));
  }
}
