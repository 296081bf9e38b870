import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { includesRole, KEY_TOKEN, type Role } from '#contract';
import { ACCESS, ACCESS_LEVELS, type AccessLevel, readJsonBody } from '#http';
import type { PlayerPrincipal } from '#principal';
import { ACCESS_SETTINGS, type AccessSettings } from './access-settings.js';
import { Principals } from './principals.js';
import { Forbidden, Unauthenticated } from './refusals.js';
import { bearerToken } from './token.js';

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly principals: Principals,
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

    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const token = bearerToken(request.headers.authorization);
    if (token === undefined) throw new Unauthenticated(this.howToGetIn(level));

    const { role } = ACCESS_LEVELS[level];
    return role ? this.admitByRole(role, level, token, request) : this.admitPlayer(level, token, request);
  }

  private async admitPlayer(level: AccessLevel, token: string, request: FastifyRequest): Promise<true> {
    request.principal = (await this.principals.player(token)) ?? null;
    if (level === 'replacer') request.principal ??= (await this.ownerOfNewToken(request)) ?? null;

    if (!request.principal) {
      if (!(await this.principals.admin(token))) throw this.unknown(token, level);
      const sent = KEY_TOKEN.test(token) ? 'A key' : 'The admin token';
      throw new Forbidden(`${sent} cannot act as a player. Send a player’s token.`);
    }
    if (level === 'renamer' && this.settings.renaming === 'admin')
      throw new Forbidden('In this club, only an admin can rename or erase a player.');
    return true;
  }

  private async admitByRole(
    needed: Role,
    level: AccessLevel,
    token: string,
    request: FastifyRequest,
  ): Promise<true> {
    const principal = await this.principals.anyone(token);
    if (!principal) throw this.unknown(token, level);
    request.principal = principal;
    if (ACCESS_LEVELS[level].isForPlayers) return true;

    if (principal.kind === 'player' || !this.settings.adminToken) throw new Forbidden(this.howToGetIn(level));
    if (!includesRole(principal.role, needed))
      throw new Forbidden(`This needs the role ${needed}, and your key has the role ${principal.role}.`);
    return true;
  }

  private ownerOfNewToken({ body }: FastifyRequest): Promise<PlayerPrincipal | undefined> | undefined {
    try {
      const { token } = readJsonBody(body as Buffer | undefined) as { token?: unknown };
      return typeof token === 'string' ? this.principals.player(token.trim()) : undefined;
    } catch {
      // Authentication comes before shape.
      return undefined;
    }
  }

  private unknown(token: string, level: AccessLevel): Unauthenticated {
    return new Unauthenticated(
      KEY_TOKEN.test(token)
        ? 'That key is not known here, or has been revoked. Ask an admin for a new one.'
        : `That token is not known here. ${this.howToGetIn(level)}`,
    );
  }

  private howToGetIn(level: AccessLevel): string {
    const { adminToken, registration } = this.settings;
    const send = 'Send "Authorization: Bearer TOKEN" with';
    if (ACCESS_LEVELS[level].isForPlayers)
      return `${send} a token from ${registration === 'open' ? 'POST /v1/players' : 'an admin'}.`;
    return adminToken
      ? `${send} the admin token or a key.`
      : 'Admin routes are off. Set FOURFOLD_ADMIN_TOKEN to turn them on.';
  }
}
