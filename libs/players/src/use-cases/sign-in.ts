import { Body, Controller, Inject, Post, Req } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsString } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { Credentials, newToken, Provider, Tickets, tokenInUse } from '#access';
import type { SignInResult, SignInStart } from '#contract';
import { RowRefused } from '#event-store';
import { EmptyBody, Endpoint, Route } from '#http';
import { asPlayer } from '#principal';
import { addToken } from '../domain/devices.js';
import { LimitedByAddress } from '../http/per-address.js';
import { IsNewToken } from '../http/token.dto.js';
import { PlayerDirectory } from '../player-directory.js';
import { PlayerTokens } from '../player-tokens.js';
import { PLAYER } from '../player.aggregate.js';
import { PlayerRepository } from '../player.repository.js';

@ApiSchema({ name: 'SignInRequest' })
class SignInBody {
  @ApiProperty({ description: 'From `POST /v1/sign-in`.' })
  @IsString({ message: '$property must be the secret from POST /v1/sign-in' })
  secret!: string;

  @ApiProperty({
    description: 'The query with which the provider sent the browser back.',
    example: '?code=...&state=...',
  })
  @IsString({ message: '$property must be the query with which the provider sent the browser back' })
  query!: string;

  @IsNewToken() token?: string;
}

export class SignIn extends Command<SignInResult> {
  constructor(
    readonly request: SignInBody,
    readonly requestId: string,
  ) {
    super();
  }
}

@CommandHandler(SignIn)
export class SignInHandler implements ICommandHandler<SignIn> {
  constructor(
    private readonly provider: Provider,
    private readonly tickets: Tickets,
    private readonly credentials: Credentials,
    private readonly players: PlayerRepository,
    private readonly directory: PlayerDirectory,
    private readonly tokens: PlayerTokens,
  ) {}

  async execute({
    request: { secret, query, token = newToken() },
    requestId,
  }: SignIn): Promise<SignInResult> {
    // A code works once, so a repeat is known by its token.
    const owner = await this.tokens.authenticate(token);
    if (owner && !owner.tokenId) throw tokenInUse();
    if (owner) return this.signedIn(owner.playerId, token);

    const identity = await this.provider.finish(secret, query);
    const link = await this.credentials.find(PLAYER, identity);
    if (!link) return { player: null, ticket: await this.tickets.issue(identity) };

    const caller = { playerId: link.id, by: asPlayer(link.id), requestId };
    await this.players
      .change(caller, 'SignIn', (account) => addToken(account, link.version), { token })
      .catch((error: unknown) => {
        throw error instanceof RowRefused ? tokenInUse() : error;
      });
    return this.signedIn(link.id, token);
  }

  private async signedIn(playerId: string, token: string): Promise<SignInResult> {
    const { id, name } = await this.directory.requireUnerased(playerId);
    return { player: { id, name, token }, ticket: null };
  }
}

@Controller()
export class SignInRoute extends Route {
  @Inject(Provider) private readonly provider!: Provider;

  @Post('v1/sign-in')
  @LimitedByAddress
  @Endpoint({
    summary: 'Begin to sign in with the club’s provider',
    access: 'public',
    tag: 'Sign-in',
    reply: { description: 'Where to go, and what to keep meanwhile.', schema: 'SignInStart' },
    problems: ['not-found', 'too-large', 'provider-unavailable'],
  })
  beginSignIn(@Body() _body: EmptyBody): Promise<SignInStart> {
    return this.provider.begin();
  }

  @Post('v1/sign-in/finish')
  @LimitedByAddress
  @Endpoint({
    summary: 'Finish signing in',
    access: 'public',
    tag: 'Sign-in',
    reply: {
      description: 'The linked player with one more token, or else a ticket.',
      schema: 'SignInResult',
    },
    problems: ['sign-in-failed', 'not-found', 'player-not-found', 'too-large', 'provider-unavailable'],
  })
  finishSignIn(@Req() { id: requestId }: FastifyRequest, @Body() body: SignInBody): Promise<SignInResult> {
    return this.commands.execute(new SignIn(body, requestId));
  }
}
