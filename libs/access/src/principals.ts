import { Inject, Injectable } from '@nestjs/common';
import type { Role } from '#contract';
import { streamOf } from '#event-store';
import { actorOf, ADMIN, type AdminPrincipal, type PlayerPrincipal } from '#principal';
import { ACCESS_SETTINGS, type AccessSettings } from './access-settings.js';
import { KEY } from './key.aggregate.js';
import { KeyRepository } from './key.repository.js';
import { hashToken } from './token.js';
import { TokenOwners } from './token-owners.js';

export interface AdminWithRole extends AdminPrincipal {
  readonly role: Role;
}

/** Tells whose a token is. */
@Injectable()
export class Principals {
  private readonly keysMet = new Map<string, string>();

  constructor(
    private readonly players: TokenOwners,
    private readonly keys: KeyRepository,
    @Inject(ACCESS_SETTINGS) private readonly settings: AccessSettings,
  ) {}

  /** The actor of the root token, or of a key that this node has met. It asks nothing of the database, so the key may be revoked. */
  recogniseAdmin(token: string): string | undefined {
    return this.isRoot(token) ? actorOf(ADMIN) : this.keysMet.get(hashToken(token));
  }

  async anyone(token: string): Promise<AdminWithRole | PlayerPrincipal | undefined> {
    return (await this.admin(token)) ?? this.player(token);
  }

  player(token: string): Promise<PlayerPrincipal | undefined> {
    return this.players.authenticate(token);
  }

  async admin(token: string): Promise<AdminWithRole | undefined> {
    if (this.isRoot(token)) return { ...ADMIN, role: 'admin' };

    const key = await this.keys.withToken(token);
    if (!key) return undefined;
    this.keysMet.set(hashToken(token), actorOf({ ...ADMIN, keyId: key.id }));
    return {
      ...ADMIN,
      keyId: key.id,
      role: key.role,
      registration: { stream: streamOf(KEY, key.id), version: 1 },
    };
  }

  /** Hashes are compared, so the time that it takes says nothing about the token. */
  private isRoot(token: string): boolean {
    const { adminToken } = this.settings;
    return adminToken !== undefined && hashToken(token) === hashToken(adminToken);
  }
}
