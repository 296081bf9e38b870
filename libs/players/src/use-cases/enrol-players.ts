import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { IsOptional, isString } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import { Credentials, newToken, tokenCredential } from '#access';
import { type BotMark, type Enrolment, MAX_NAMES, referenceKey, TOKEN } from '#contract';
import { RowRefused, streamOf } from '#event-store';
import { CurrentCaller, Endpoint, InvalidRequest, IsList, Route } from '#http';
import type { Caller } from '#principal';
import { AccountRows } from '../account-rows.js';
import { cardFor, type CardRequest, Cards } from '../cards.js';
import { register } from '../domain/decisions.js';
import { isValidName } from '../domain/name.js';
import { ReferenceTaken } from '../domain/refusals.js';
import { clashesAmong } from '../domain/roster.js';
import { IsBot } from '../http/bot.dto.js';
import { CODE_RULE, isCode } from '../http/card.dto.js';
import { NAME_RULE } from '../http/name.dto.js';
import { referencesIn, RosterBody } from '../http/reference.dto.js';
import { PlayerDirectory } from '../player-directory.js';
import { PlayerTokens } from '../player-tokens.js';
import { PLAYER } from '../player.aggregate.js';
import { PlayerRepository } from '../player.repository.js';
import { References } from '../references.js';

@ApiSchema({ name: 'EnrolmentRequest' })
class EnrolmentBody extends RosterBody {
  @IsOptional()
  @IsList({
    description: 'A token for each name, if you make them yourself. The request can then be repeated.',
    items: { type: 'string' },
    most: MAX_NAMES,
    noun: 'tokens, each 43 to 256 characters of base64url, made at random',
    fits: (token) => isString(token) && TOKEN.test(token),
  })
  tokens?: string[];

  @IsOptional()
  @IsList({
    description: 'A code for each name, if you make them yourself.',
    items: { type: 'string' },
    most: MAX_NAMES,
    noun: `codes, each ${CODE_RULE}`,
    fits: isCode,
  })
  codes?: string[];

  @IsOptional()
  @IsList({
    description: 'The secret of a link for each name, if you make them yourself, as you would tokens.',
    items: { type: 'string' },
    most: MAX_NAMES,
    noun: 'secrets, each 43 to 256 characters of base64url, made at random',
    fits: (secret) => isString(secret) && TOKEN.test(secret),
  })
  linkSecrets?: string[];

  @IsBot() bot?: boolean;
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
    private readonly cards: Cards,
    private readonly references: References,
  ) {}

  async execute({ caller: { by, requestId }, request }: EnrolPlayers): Promise<Enrolment> {
    const { names, tokens, codes, linkSecrets, bot } = request;
    const references = referencesIn(request);
    const invalid = names.findIndex((name) => !isValidName(name));
    if (invalid >= 0) throw InvalidRequest.of(`names.${invalid}`, `must be ${NAME_RULE}`);
    const uneven = (['tokens', 'codes', 'linkSecrets'] as const).find(
      (list) => (request[list] ?? names).length !== names.length,
    );
    if (uneven) throw unfit(uneven);
    if (tokens && (await this.credentials.hasAny(tokens.map(tokenCredential)))) throw unfit('tokens');

    const asked = names.map((name, index) => ({
      name,
      ...(bot && { bot }),
      token: tokens?.[index] ?? newToken(),
      code: codes?.[index],
      linkSecret: linkSecrets?.[index],
    }));
    const items = asked.map((player) => ({ id: uuidv7(), ...player, ...cardFor(player, requestId) }));
    const [id, ...others] = items.map((item) => item.id) as [string, ...string[]];
    try {
      await this.players.create(id, { by, requestId }, { command: 'EnrolPlayers' }, (_, at) => ({
        events: register(id, { bot, hasCard: true }),
        otherStreams: others.map((other) => ({
          stream: streamOf(PLAYER, other),
          expectedVersion: 0,
          events: register(other, { bot, hasCard: true }),
        })),
        rows: [this.rows.ofNewcomers(items, at, references), this.rows.ofFirstCards(items)],
      }));
    } catch (error) {
      if (!(error instanceof RowRefused)) throw error;
      if (error.table === 'players') return this.repeat(asked, references);
      throw InvalidRequest.of('codes', 'and linkSecrets must each be new');
    }
    return { items };
  }

  /** A name, a reference or a token is taken. If each name's player has its token and is of its kind, an earlier attempt enrolled them. */
  private async repeat(
    asked: readonly (CardRequest & BotMark & { name: string })[],
    references: readonly (string | null)[],
  ): Promise<Enrolment> {
    const checks = await this.directory.findAll(asked.map(({ name }) => name));
    const players = [];
    for (const [index, player] of asked.entries()) {
      const { id, bot } = checks[index]?.player ?? {};
      if (!id || bot !== player.bot || (await this.tokens.ownerOf(player.token))?.playerId !== id)
        throw clashesAmong(asked, checks) ?? (await this.clashAmong(references)) ?? unfit('tokens');
      players.push({ id, ...player });
    }
    const cards = await this.cards.recall(players, 1);
    return {
      items: players.map(({ id, name, bot, token }, index) => ({
        id,
        name,
        ...(bot && { bot }),
        token,
        ...cards[index],
      })),
    };
  }

  private async clashAmong(references: readonly (string | null)[]): Promise<Error | undefined> {
    const holders = await this.references.holdersOf(references);
    const keys = references.map((reference) => reference && referenceKey(reference));
    const taken = references.find(
      (_, index) => keys[index] && (holders[index] ?? keys.indexOf(keys[index]) < index),
    );
    return taken ? new ReferenceTaken(taken) : undefined;
  }
}

function unfit(list: string): InvalidRequest {
  return InvalidRequest.of(list, `must have a new ${list.slice(0, -1)} for each name`);
}

@Controller()
export class EnrolPlayersRoute extends Route {
  @Post('v1/admin/players/batch')
  @Endpoint({
    summary: 'Register many players, all or none',
    access: 'organiser',
    status: 201,
    isBatch: true,
    reply: { description: 'The new players, with the cards to hand to them.', schema: 'Enrolment' },
    problems: ['name-taken', 'reference-taken', 'too-large'],
  })
  enrolPlayers(@CurrentCaller() caller: Caller, @Body() body: EnrolmentBody): Promise<Enrolment> {
    return this.commands.execute(new EnrolPlayers(caller, body));
  }
}
