import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { IsOptional, isString } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import { Credentials, newToken, tokenCredential } from '#access';
import { type Enrolment, MAX_NAMES, type Registration, TOKEN } from '#contract';
import { RowRefused, streamOf } from '#event-store';
import { CurrentCaller, Endpoint, InvalidRequest, IsList, Route } from '#http';
import type { Caller } from '#principal';
import { AccountRows } from '../account-rows.js';
import { register } from '../domain/decisions.js';
import { isValidName } from '../domain/name.js';
import { clashesAmong } from '../domain/roster.js';
import { NAME_RULE, NamesBody } from '../http/name.dto.js';
import { PlayerDirectory } from '../player-directory.js';
import { PlayerTokens } from '../player-tokens.js';
import { PLAYER } from '../player.aggregate.js';
import { PlayerRepository } from '../player.repository.js';

@ApiSchema({ name: 'EnrolmentRequest' })
class EnrolmentBody extends NamesBody {
  @IsOptional()
  @IsList({
    description: 'A token for each name, if you make them yourself. The request can then be repeated.',
    items: { type: 'string' },
    most: MAX_NAMES,
    noun: 'tokens, each 43 to 256 characters of base64url, made at random',
    fits: (token) => isString(token) && TOKEN.test(token),
  })
  tokens?: string[];
}

export class EnrolPlayers extends Command<Enrolment> {
  constructor(
    readonly caller: Caller,
    readonly request: EnrolmentBody,
  ) {
    super();
  }
}

/** All are registered by one append. */
@CommandHandler(EnrolPlayers)
export class EnrolPlayersHandler implements ICommandHandler<EnrolPlayers> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly rows: AccountRows,
    private readonly directory: PlayerDirectory,
    private readonly tokens: PlayerTokens,
    private readonly credentials: Credentials,
  ) {}

  async execute({ caller: { by, requestId }, request: { names, tokens } }: EnrolPlayers): Promise<Enrolment> {
    const invalid = names.findIndex((name) => !isValidName(name));
    if (invalid >= 0) throw InvalidRequest.of(`names.${invalid}`, `must be ${NAME_RULE}`);
    if (
      tokens &&
      (tokens.length !== names.length || (await this.credentials.hasAny(tokens.map(tokenCredential))))
    )
      throw unfitTokens();

    const items = names.map((name, index) => ({ id: uuidv7(), name, token: tokens?.[index] ?? newToken() }));
    const [{ id }, ...others] = items as [Registration, ...Registration[]];
    try {
      await this.players.create(id, { by, requestId }, { command: 'EnrolPlayers' }, (_, at) => ({
        events: register(id),
        otherStreams: others.map((other) => ({
          stream: streamOf(PLAYER, other.id),
          expectedVersion: 0,
          events: register(other.id),
        })),
        rows: [this.rows.ofNewcomers(items, at)],
      }));
    } catch (error) {
      if (error instanceof RowRefused) return this.repeat(items);
      throw error;
    }
    return { items };
  }

  /** A name or a token is taken. If each name's player has its token, an earlier attempt enrolled them. */
  private async repeat(asked: readonly Registration[]): Promise<Enrolment> {
    const checks = await this.directory.findAll(asked.map(({ name }) => name));
    const items: Registration[] = [];
    for (const [index, { name, token }] of asked.entries()) {
      const id = checks[index]?.player?.id;
      if (!id || (await this.tokens.authenticate(token))?.playerId !== id)
        throw clashesAmong(asked, checks) ?? unfitTokens();
      items.push({ id, name, token });
    }
    return { items };
  }
}

function unfitTokens(): InvalidRequest {
  return InvalidRequest.of('tokens', 'must have a new token for each name');
}

@Controller()
export class EnrolPlayersRoute extends Route {
  @Post('v1/admin/players/batch')
  @Endpoint({
    summary: 'Register many players, all or none',
    access: 'organiser',
    status: 201,
    isBatch: true,
    reply: { description: 'The new players, with the tokens to hand to them.', schema: 'Enrolment' },
    problems: ['name-taken', 'too-large'],
  })
  enrolPlayers(@CurrentCaller() caller: Caller, @Body() body: EnrolmentBody): Promise<Enrolment> {
    return this.commands.execute(new EnrolPlayers(caller, body));
  }
}
