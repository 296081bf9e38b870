import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { ACCESS, type AccessLevel, readJsonBody } from '#http';
import { ADMIN, type PlayerPrincipal } from '#principal';
import { Forbidden, Unauthenticated } from './refusals.js';
import { bearerToken, hashToken } from './token.js';
import { TokenOwners } from './token-owners.js';

export const ACCESS_SETTINGS = Symbol('access settings');

export interface AccessSettings {
  /** With none, admin routes are off. */
  readonly adminToken?: string;
  readonly registration: 'open' | 'admin';
  readonly reads: 'public' | 'players';
}

type Guarded = Exclude<AccessLevel, 'public' | 'newcomer'>;

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly owners: TokenOwners,
    @Inject(ACCESS_SETTINGS) private readonly settings: AccessSettings,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const level = this.reflector.get<AccessLevel | undefined>(ACCESS, context.getHandler());
    if (level === undefined) throw new Forbidden('This route does not say who may call it, so nobody may.');

    if (level === 'newcomer' && this.settings.registration === 'admin') {
      throw new Forbidden('This is a closed club. Ask an admin to register you.');
    }
    if (level === 'public' || level === 'newcomer') return true;
    if (level === 'reader' && this.settings.reads === 'public') return true;
    return this.checkToken(level, context.switchToHttp().getRequest());
  }

  private async checkToken(level: Guarded, request: FastifyRequest): Promise<true> {
    const token = bearerToken(request.headers.authorization);
    if (token === undefined) throw new Unauthenticated(this.howToGetIn(level));

    const isAdmin = level !== 'player' && level !== 'replacer' && this.isAdmin(token);
    request.principal = isAdmin ? ADMIN : ((await this.owners.authenticate(token)) ?? null);
    if (level === 'replacer') request.principal ??= (await this.ownerOfNewToken(request)) ?? null;
    if (isAdmin || (level !== 'admin' && request.principal)) return true;

    if (request.principal) throw new Forbidden(this.howToGetIn(level));
    if (this.isAdmin(token))
      throw new Forbidden('The admin token cannot act as a player. Send a player’s token.');
    throw new Unauthenticated(`That token is not known here. ${this.howToGetIn(level)}`);
  }

  private ownerOfNewToken({ body }: FastifyRequest): Promise<PlayerPrincipal | undefined> | undefined {
    try {
      const { token } = readJsonBody(body as Buffer | undefined) as { token?: unknown };
      return typeof token === 'string' ? this.owners.authenticate(token.trim()) : undefined;
    } catch {
      // Authentication comes before shape.
      return undefined;
    }
  }

  /** Hashes are compared, so the time that it takes says nothing about the token. */
  private isAdmin(token: string): boolean {
    const { adminToken } = this.settings;
    return adminToken !== undefined && hashToken(token) === hashToken(adminToken);
  }

  private howToGetIn(level: Guarded): string {
    const { adminToken, registration } = this.settings;
    const send = 'Send "Authorization: Bearer TOKEN" with';
    if (level !== 'admin')
      return `${send} a token from ${registration === 'open' ? 'POST /v1/players' : 'an admin'}.`;
    return adminToken
      ? `${send} the admin token.`
      : 'Admin routes are off. Set FOURFOLD_ADMIN_TOKEN to turn them on.';
  }
}
