import { Body, Controller, Post, Req } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsString } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { type CardPart, Credentials, newToken } from '#access';
import type { Registration } from '#contract';
import { addressOf, Endpoint, Normalise, Route } from '#http';
import { CardNotKnown } from '../domain/refusals.js';
import { Guesses } from '../guesses.js';
import { DeviceName } from '../http/device.js';
import { IsNewToken, IsShared } from '../http/token.dto.js';
import { PLAYER } from '../player.aggregate.js';
import { type SignInAttempt, SignIns } from '../sign-ins.js';

class DeviceBody {
  @IsNewToken() token?: string;
  @IsShared() shared?: boolean;
}

@ApiSchema({ name: 'CodeSignInRequest' })
class CodeBody extends DeviceBody {
  @ApiProperty({ description: 'Case, spaces and hyphens do not matter.', example: '7G2KM-Q9XWD-4BT0E' })
  @IsString({ message: '$property must be the code on a card' })
  code!: string;
}

@ApiSchema({ name: 'LinkSignInRequest' })
class LinkSecretBody extends DeviceBody {
  @ApiProperty({ description: 'A card’s `linkSecret`.' })
  @Normalise((text) => text.trim())
  @IsString({ message: '$property must be the secret of a card’s link' })
  secret!: string;
}

export class SignInWithCard extends Command<Registration> {
  constructor(
    readonly part: CardPart,
    readonly secret: string,
    readonly request: Partial<SignInAttempt> & { requestId: string; address: string; shared?: boolean },
  ) {
    super();
  }
}

@CommandHandler(SignInWithCard)
export class SignInWithCardHandler implements ICommandHandler<SignInWithCard> {
  constructor(
    private readonly credentials: Credentials,
    private readonly guesses: Guesses,
    private readonly signIns: SignIns,
  ) {}

  async execute({ part, secret, request }: SignInWithCard): Promise<Registration> {
    const { token = newToken(), shared = false, address, requestId, device } = request;
    const card = await this.guesses.make(address, () => this.credentials.findCard(PLAYER, part, secret));
    if (!card) throw new CardNotKnown(part);
    return this.signIns.add(
      card.id,
      { via: part, version: card.version, shared },
      { token, requestId, device },
    );
  }
}

const SIGN_IN = {
  access: 'public',
  tag: 'Sign-in',
  reply: { description: 'The player, with a new token for this device.', schema: 'Registration' },
  problems: ['unauthenticated', 'too-large'],
} as const;

@Controller()
export class SignInWithCardRoute extends Route {
  @Post('v1/sign-in/code')
  @Endpoint({ summary: 'Sign in with a card’s code', ...SIGN_IN })
  signInWithCode(
    @Req() request: FastifyRequest,
    @DeviceName() device: string | undefined,
    @Body() { code, token, shared }: CodeBody,
  ): Promise<Registration> {
    const from = { requestId: request.id, address: addressOf(request), device };
    return this.commands.execute(new SignInWithCard('code', code, { token, shared, ...from }));
  }

  @Post('v1/sign-in/link')
  @Endpoint({ summary: 'Sign in with a card’s link, once', ...SIGN_IN })
  signInWithLink(
    @Req() request: FastifyRequest,
    @DeviceName() device: string | undefined,
    @Body() { secret, token, shared }: LinkSecretBody,
  ): Promise<Registration> {
    const from = { requestId: request.id, address: addressOf(request), device };
    return this.commands.execute(new SignInWithCard('link', secret, { token, shared, ...from }));
  }
}
