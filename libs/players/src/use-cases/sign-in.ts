import { Body, Controller, Inject, Post, Req } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsString } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { Credentials, newToken, Provider, Tickets } from '#access';
import type { SignInResult, SignInStart } from '#contract';
import { EmptyBody, Endpoint, Route } from '#http';
import { DeviceName } from '../http/device.js';
import { LimitedByAddress } from '../http/per-address.js';
import { IsNewToken, IsShared } from '../http/token.dto.js';
import { PLAYER } from '../player.aggregate.js';
import { SignIns } from '../sign-ins.js';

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
  @IsShared() shared?: boolean;
}

export class SignIn extends Command<SignInResult> {
  constructor(
    readonly request: SignInBody,
    readonly requestId: string,
    readonly device?: string,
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
    private readonly signIns: SignIns,
  ) {}

  async execute({
    request: { secret, query, token = newToken(), shared = false },
    requestId,
    device,
  }: SignIn): Promise<SignInResult> {
    // The provider's code works once.
    const earlier = await this.signIns.earlier(token);
    if (earlier) return { player: earlier, ticket: null, account: null };

    const { identity, describeAccount } = await this.provider.finish(secret, query);
    const link = await this.credentials.find(PLAYER, identity);
    if (!link)
      return { player: null, ticket: await this.tickets.issue(identity), account: await describeAccount() };

    const proof = { via: 'provider', version: link.version, shared } as const;
    return {
      player: await this.signIns.add(link.id, proof, { token, requestId, device }),
      ticket: null,
      account: null,
    };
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
    problems: [
      'sign-in-failed',
      'unauthenticated',
      'not-found',
      'player-not-found',
      'too-large',
      'provider-unavailable',
    ],
  })
  finishSignIn(
    @Req() { id: requestId }: FastifyRequest,
    @DeviceName() device: string | undefined,
    @Body() body: SignInBody,
  ): Promise<SignInResult> {
    return this.commands.execute(new SignIn(body, requestId, device));
  }
}
