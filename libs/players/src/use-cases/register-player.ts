import { Body, Controller, Post, Req } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { IsOptional } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { v7 as uuidv7 } from 'uuid';
import { Credentials, newToken, Tickets, tokenCredential, tokenInUse } from '#access';
import type { Registration } from '#contract';
import { RowRefused } from '#event-store';
import { CurrentCaller, Endpoint, Route } from '#http';
import { asPlayer, type Caller, type Principal } from '#principal';
import { AccountRows } from '../account-rows.js';
import { register } from '../domain/decisions.js';
import { AlreadyLinked, NameTaken } from '../domain/refusals.js';
import { NameBody } from '../http/name.dto.js';
import { LimitedByAddress } from '../http/per-address.js';
import { IsNewToken, IsTicket } from '../http/token.dto.js';
import { PlayerDirectory } from '../player-directory.js';
import { PlayerTokens } from '../player-tokens.js';
import { PLAYER } from '../player.aggregate.js';
import { PlayerRepository } from '../player.repository.js';

@ApiSchema({ name: 'RegistrationRequest' })
class RegistrationBody extends NameBody {
  @IsNewToken() token?: string;
}

@ApiSchema({ name: 'OwnRegistrationRequest' })
class OwnRegistrationBody extends RegistrationBody {
  @IsOptional() @IsTicket() ticket?: string;
}

export class RegisterPlayer extends Command<Registration> {
  constructor(
    readonly player: Pick<OwnRegistrationBody, 'name' | 'token' | 'ticket'>,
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
    private readonly rows: AccountRows,
    private readonly tickets: Tickets,
    private readonly credentials: Credentials,
  ) {}

  async execute({
    player: { name, token: own, ticket },
    requestId,
    by,
  }: RegisterPlayer): Promise<Registration> {
    // The table of players refuses only their main tokens.
    if (own && (await this.credentials.hasAny([tokenCredential(own)]))) throw tokenInUse();
    const [id, token] = [uuidv7(), own ?? newToken()];
    const identity = ticket === undefined ? undefined : await this.tickets.read(ticket);
    const events = register(id, identity !== undefined);
    try {
      await this.players.create(
        id,
        { by: by ?? asPlayer(id), requestId },
        { command: 'RegisterPlayer' },
        (account, at, version) => ({
          events,
          rows: this.rows.of(events, { account, version, at }, { name, token, identity }),
        }),
      );
    } catch (error) {
      if (error instanceof RowRefused) return this.repeat(name, token, identity);
      throw error;
    }
    return { id, name, token };
  }

  /** The name, the token or the identity is taken. If one player has them all, an earlier attempt registered them. */
  private async repeat(name: string, token: string, identity: string | undefined): Promise<Registration> {
    const owner = await this.tokens.authenticate(token);
    const linked = identity === undefined ? undefined : await this.credentials.find(PLAYER, identity);
    if (linked && linked.id !== owner?.playerId) throw new AlreadyLinked('identity');
    if (!owner) throw new NameTaken(name);
    const named = await this.directory.find(name);
    if (named?.id !== owner.playerId || (identity && !linked)) throw tokenInUse();
    return { id: named.id, name: named.name ?? name, token };
  }
}

@Controller()
export class RegisterPlayerRoute extends Route {
  @Post('v1/players')
  @LimitedByAddress
  @Endpoint({
    summary: 'Register a player',
    access: 'newcomer',
    tag: 'Players',
    status: 201,
    reply: { description: 'The new player, with their token.', schema: 'Registration' },
    problems: ['name-taken', 'sign-in-failed', 'already-linked', 'not-found', 'too-large'],
  })
  register(
    @Req() { id: requestId }: FastifyRequest,
    @Body() body: OwnRegistrationBody,
  ): Promise<Registration> {
    return this.commands.execute(new RegisterPlayer(body, requestId));
  }

  @Post('v1/admin/players')
  @Endpoint({
    summary: 'Register a player for somebody',
    access: 'organiser',
    status: 201,
    reply: { description: 'The new player, with the token to hand to them.', schema: 'Registration' },
    problems: ['name-taken', 'too-large'],
  })
  createPlayer(
    @CurrentCaller() { requestId, by }: Caller,
    @Body() body: RegistrationBody,
  ): Promise<Registration> {
    return this.commands.execute(new RegisterPlayer(body, requestId, by));
  }
}
