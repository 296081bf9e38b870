import { Body, Controller, Post, Req } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiSchema } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { v7 as uuidv7 } from 'uuid';
import { hashToken, newToken } from '#access';
import type { Registration } from '#contract';
import { Overtaken } from '#event-store';
import { Caller, Endpoint, Route } from '#http';
import { asPlayer, type Origin, type Principal } from '#principal';
import { register } from '../domain/decisions.js';
import { nameKey } from '../domain/name.js';
import { NameTaken } from '../domain/refusals.js';
import { NameBody } from '../http/name.dto.js';
import { IsNewToken, tokenInUse } from '../http/token.dto.js';
import { PlayerDirectory } from '../player-directory.js';
import { PlayerTokens } from '../player-tokens.js';
import { PlayerRepository } from '../player.repository.js';

const INSERT_PLAYER = `
  INSERT INTO players (id, name, name_key, token_hash, registered_at)
  VALUES ($1, $2, $3, decode($4, 'hex'), $5)
  ON CONFLICT DO NOTHING
  RETURNING id`;

const REGISTRATIONS = { max: 120, timeWindow: 60_000, keyGenerator: ({ ip }: FastifyRequest): string => ip };

@ApiSchema({ name: 'RegistrationRequest' })
class RegistrationBody extends NameBody {
  @IsNewToken() token?: string;
}

export class RegisterPlayer extends Command<Registration> {
  constructor(
    readonly player: RegistrationBody,
    readonly requestId: string,
    /** By default, the new player. */
    readonly by?: Principal,
  ) {
    super();
  }
}

@CommandHandler(RegisterPlayer)
export class RegisterPlayerHandler implements ICommandHandler<RegisterPlayer> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly directory: PlayerDirectory,
    private readonly tokens: PlayerTokens,
  ) {}

  async execute({
    player: { name, token = newToken() },
    requestId,
    by,
  }: RegisterPlayer): Promise<Registration> {
    const id = uuidv7();
    try {
      await this.players.create(
        id,
        { by: by ?? asPlayer(id), requestId },
        { command: 'RegisterPlayer' },
        (_, at) => ({
          events: register(id),
          rows: [
            { sql: INSERT_PLAYER, parameters: [id, name, nameKey(name), hashToken(token), new Date(at)] },
          ],
        }),
      );
    } catch (error) {
      if (error instanceof Overtaken) return this.repeat(name, token);
      throw error;
    }
    return { id, name, token };
  }

  /** The name or the token is taken. If one player has both, an earlier attempt registered them. */
  private async repeat(name: string, token: string): Promise<Registration> {
    const owner = await this.tokens.authenticate(token);
    if (!owner) throw new NameTaken(name);
    const named = await this.directory.find(name);
    if (named?.id !== owner.playerId) throw tokenInUse();
    return { id: named.id, name: named.name ?? name, token };
  }
}

@Controller()
export class RegisterPlayerRoute extends Route {
  @Post('v1/players')
  @RouteConfig({ rateLimit: REGISTRATIONS })
  @Endpoint({
    summary: 'Register a player',
    access: 'newcomer',
    tag: 'Players',
    status: 201,
    reply: { description: 'The new player, with their token.', schema: 'Registration' },
    problems: ['name-taken', 'too-large'],
  })
  register(@Req() { id: requestId }: FastifyRequest, @Body() body: RegistrationBody): Promise<Registration> {
    return this.commands.execute(new RegisterPlayer(body, requestId));
  }

  @Post('v1/admin/players')
  @Endpoint({
    summary: 'Register a player for somebody',
    access: 'admin',
    status: 201,
    reply: { description: 'The new player, with the token to hand to them.', schema: 'Registration' },
    problems: ['name-taken', 'too-large'],
  })
  createPlayer(@Caller() { requestId, by }: Origin, @Body() body: RegistrationBody): Promise<Registration> {
    return this.commands.execute(new RegisterPlayer(body, requestId, by));
  }
}
