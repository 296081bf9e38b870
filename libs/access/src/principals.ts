import { Inject, Injectable } from '@nestjs/common';
import type { Role } from '#contract';
import { streamOf } from '#event-store';
import { ADMIN, type AdminPrincipal, type PlayerPrincipal } from '#principal';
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
  constructor(
    private readonly players: TokenOwners,
    private readonly keys: KeyRepository,
    @Inject(ACCESS_SETTINGS) private readonly settings: AccessSettings,
  ) {}

  async anyone(token: string): Promise<AdminWithRole | PlayerPrincipal | undefined> {
    return (await this.admin(token)) ?? this.player(token);
  }

  player(token: string): Promise<PlayerPrincipal | undefined> {
    return this.players.authenticate(token);
  }

  async admin(token: string): Promise<AdminWithRole | undefined> {
    const { adminToken } = this.settings;
    // Hashes are compared, so the time that it takes says nothing about the token.
    if (adminToken !== undefined && hashToken(token) === hashToken(adminToken))
      return { ...ADMIN, role: 'admin' };

    const key = await this.keys.withToken(token);
    if (!key || key.revokedAt) return undefined;
    return {
      ...ADMIN,
      keyId: key.id,
      role: key.role,
      registration: { stream: streamOf(KEY, key.id), version: 1 },
    };
  }
}
