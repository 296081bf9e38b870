import { Body, Controller, Post, Req } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { IsOptional } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { v7 as uuidv7 } from 'uuid';
import { Credentials, newToken, Tickets, tokenCredential, tokenInUse } from '#access';
import type { BotMark, NewPlayer, Registration } from '#contract';
import { RowRefused } from '#event-store';
import { CurrentCaller, Endpoint, Route } from '#http';
import { asPlayer, type Caller, type Principal } from '#principal';
import { AccountRows } from '../account-rows.js';
import { cardFor, Cards, explainCardInUse } from '../cards.js';
import { register } from '../domain/decisions.js';
import { AlreadyLinked, NameTaken } from '../domain/refusals.js';
import { IsBot } from '../http/bot.dto.js';
import { IsNewCode, IsNewLinkSecret } from '../http/card.dto.js';
import { DeviceName } from '../http/device.js';
import { NameBody } from '../http/name.dto.js';
import { LimitedByAddress } from '../http/per-address.js';
import { IsNewToken, IsShared, IsTicket } from '../http/token.dto.js';
import { PlayerDirectory } from '../player-directory.js';
import { PlayerTokens } from '../player-tokens.js';
import { PLAYER } from '../player.aggregate.js';
import { PlayerRepository } from '../player.repository.js';

@ApiSchema({ name: 'RegistrationRequest' })
class RegistrationBody extends NameBody {
  @IsNewToken() token?: string;
  @IsNewCode() code?: string;
  @IsNewLinkSecret() linkSecret?: string;
  @IsBot() bot?: boolean;
}

@ApiSchema({ name: 'OwnRegistrationRequest' })
class OwnRegistrationBody extends RegistrationBody {
  @IsOptional() @IsTicket() ticket?: string;
  @IsShared() shared?: boolean;
}

export class RegisterPlayer extends Command<NewPlayer> {
  constructor(
    readonly player: Readonly<OwnRegistrationBody>,
    readonly requestId: string,
    /** By default, the new player. */
    readonly by?: Principal,
    readonly device?: string,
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
    private readonly cards: Cards,
  ) {}

  async execute({ player, requestId, by, device }: RegisterPlayer): Promise<NewPlayer> {
    const { name, ticket, code, linkSecret, shared: isShared = false, token = newToken() } = player;
    const mark: BotMark = player.bot ? { bot: true } : {};
    // The table of players refuses only their main tokens.
    if (player.token && !isShared && (await this.credentials.hasAny([tokenCredential(token)])))
      throw tokenInUse();
    const id = uuidv7();
    const identity = ticket === undefined ? undefined : await this.tickets.read(ticket);
    const hasCard = isShared || (by ?? code ?? linkSecret) !== undefined;
    const card = hasCard ? cardFor({ token, code, linkSecret }, requestId) : undefined;
    const events = register(id, { ...mark, isLinked: identity !== undefined, hasCard, isShared });
    const secrets = { name, token, identity, card, device, ...(isShared && { mainToken: newToken() }) };
    const asBefore = async (refusal: unknown): Promise<NewPlayer> => {
      const first = await this.repeat({ name, token, identity, ...mark }, refusal);
      const [recalled] = hasCard ? await this.cards.recall([{ ...first, code, linkSecret }], 1) : [];
      return { ...first, ...recalled };
    };

    if (isShared && (await this.tokens.ownerOf(token))) return asBefore(tokenInUse());
    try {
      await this.players.create(
        id,
        { by: by ?? asPlayer(id), requestId },
        { command: 'RegisterPlayer' },
        (account, at, version) => ({ events, rows: this.rows.of(events, { account, version, at }, secrets) }),
      );
    } catch (error) {
      if (!(error instanceof RowRefused)) throw error;
      return asBefore(error.table === 'players' ? new NameTaken(name) : explainCardInUse(error));
    }
    return { id, name, ...mark, token, ...card };
  }

  /** The name, the token, the card or the identity is taken. If one player has them all, an earlier attempt registered them. */
  private async repeat(
    { name, token, identity, bot }: Omit<Registration, 'id'> & { identity?: string },
    refusal: unknown,
  ): Promise<Registration> {
    const owner = await this.tokens.ownerOf(token);
    const linked = identity === undefined ? undefined : await this.credentials.find(PLAYER, identity);
    if (linked && linked.id !== owner?.playerId) throw new AlreadyLinked('identity');
    if (!owner) throw refusal;
    const named = await this.directory.find(name);
    if (named?.id !== owner.playerId || (identity && !linked)) throw tokenInUse();
    if (named.bot !== Boolean(bot)) throw new NameTaken(name);
    return { id: named.id, name: named.name ?? name, ...(bot && { bot }), token };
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
    reply: {
      description:
        'The new player, with their token, and their card if it is supplied or the device is shared.',
      schema: 'NewPlayer',
    },
    problems: ['name-taken', 'sign-in-failed', 'already-linked', 'not-found', 'too-large'],
  })
  register(
    @Req() { id: requestId }: FastifyRequest,
    @DeviceName() device: string | undefined,
    @Body() body: OwnRegistrationBody,
  ): Promise<NewPlayer> {
    return this.commands.execute(new RegisterPlayer(body, requestId, undefined, device));
  }

  @Post('v1/admin/players')
  @Endpoint({
    summary: 'Register a player for somebody',
    access: 'organiser',
    status: 201,
    reply: {
      description: 'The new player, with the card to hand to them, and a token for a program.',
      schema: 'NewPlayer',
    },
    problems: ['name-taken', 'too-large'],
  })
  createPlayer(
    @CurrentCaller() { requestId, by }: Caller,
    @Body() body: RegistrationBody,
  ): Promise<NewPlayer> {
    return this.commands.execute(new RegisterPlayer(body, requestId, by));
  }
}
