import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { ACCESS, type AccessLevel } from '#http';
import { PlayerDirectory } from '../player-directory.js';
import { Forbidden, Unauthenticated } from '../refusals.js';
import { bearerToken, hashToken } from '../token.js';

export const ADMIN_TOKEN = Symbol('admin token');

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly directory: PlayerDirectory,
    @Inject(ADMIN_TOKEN) private readonly adminToken: string | null,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const level = this.reflector.get<AccessLevel | undefined>(ACCESS, context.getHandler());
    if (level === undefined) throw new Forbidden('This route does not say who may call it, so nobody may.');
    if (level === 'public') return true;

    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const token = bearerToken(request.headers.authorization);
    if (token === undefined) throw new Unauthenticated(this.howToGetIn(level));
    if (level === 'admin' && this.isAdmin(token)) return true;

    request.playerId = (await this.directory.authenticate(token)) ?? null;
    if (level === 'player' && request.playerId !== null) return true;

    if (request.playerId !== null || this.isAdmin(token)) throw new Forbidden(this.howToGetIn(level));
    throw new Unauthenticated(`That token is not known here. ${this.howToGetIn(level)}`);
  }

  /** Hashes are compared, so the time that it takes says nothing about the token. */
  private isAdmin(token: string): boolean {
    return this.adminToken !== null && hashToken(token) === hashToken(this.adminToken);
  }

  private howToGetIn(level: 'player' | 'admin'): string {
    if (level === 'player') return 'Send "Authorization: Bearer TOKEN" with a token from POST /v1/players.';
    return this.adminToken === null
      ? 'Admin routes are off. Set FOURFOLD_ADMIN_TOKEN to turn them on.'
      : 'Send "Authorization: Bearer TOKEN" with the admin token.';
  }
}
