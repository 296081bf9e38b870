import { Body, Controller, Post, Req } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { RouteConfig } from '@nestjs/platform-fastify';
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
import { PlayerRepository } from '../player.repository.js';

const INSERT_PLAYER = `
  INSERT INTO players (id, name, name_key, token_hash, registered_at)
  VALUES ($1, $2, $3, decode($4, 'hex'), $5)
  ON CONFLICT (name_key) DO NOTHING
  RETURNING id`;

const REGISTRATIONS = { max: 120, timeWindow: 60_000, keyGenerator: ({ ip }: FastifyRequest): string => ip };

export class RegisterPlayer extends Command<Registration> {
  constructor(
    readonly name: string,
    readonly requestId: string,
    /** By default, the new player. */
    readonly by?: Principal,
  ) {
    super();
  }
}

@CommandHandler(RegisterPlayer)
export class RegisterPlayerHandler implements ICommandHandler<RegisterPlayer> {
  constructor(private readonly players: PlayerRepository) {}

  async execute({ name, requestId, by }: RegisterPlayer): Promise<Registration> {
    const [id, token] = [uuidv7(), newToken()];
    try {
      await this.players.create(
        id,
        { by: by ?? asPlayer(id), requestId },
        { command: 'RegisterPlayer' },
        (_, at) => ({
          events: register(id),
          row: { sql: INSERT_PLAYER, parameters: [id, name, nameKey(name), hashToken(token), new Date(at)] },
        }),
      );
    } catch (error) {
      throw error instanceof Overtaken ? new NameTaken(name) : error;
    }
    return { id, name, token };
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
  register(@Req() { id: requestId }: FastifyRequest, @Body() { name }: NameBody): Promise<Registration> {
    return this.commands.execute(new RegisterPlayer(name, requestId));
  }

  @Post('v1/admin/players')
  @Endpoint({
    summary: 'Register a player for somebody',
    access: 'admin',
    status: 201,
    reply: { description: 'The new player, with the token to hand to them.', schema: 'Registration' },
    problems: ['name-taken', 'too-large'],
  })
  createPlayer(@Caller() { requestId, by }: Origin, @Body() { name }: NameBody): Promise<Registration> {
    return this.commands.execute(new RegisterPlayer(name, requestId, by));
  }
}
