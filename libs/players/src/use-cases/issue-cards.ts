import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { isString } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import { newToken } from '#access';
import { MAX_NAMES, type PlayerCards } from '#contract';
import { CurrentCaller, Endpoint, InvalidRequest, IsList, Route } from '#http';
import type { Caller, Principal } from '#principal';
import { cardFor } from '../cards.js';
import { issueCard } from '../domain/cards.js';
import { PlayerNotFound } from '../domain/refusals.js';
import { PlayerDirectory } from '../player-directory.js';
import { PlayerRepository } from '../player.repository.js';

/** So many cards are one append. A move may have to wait for it. */
const AT_ONCE = 10;

@ApiSchema({ name: 'CardsRequest' })
class CardsBody {
  @IsList({
    description: 'Ids or names. If one is not known, no card is made.',
    items: { type: 'string' },
    most: MAX_NAMES,
    noun: 'ids or names of players',
    fits: isString,
  })
  players!: string[];
}

export class IssueCards extends Command<PlayerCards> {
  constructor(
    readonly caller: Caller,
    readonly players: readonly string[],
  ) {
    super();
  }
}

/** After a failure or a lost reply, the remedy is the same: ask again, which replaces whatever was made. */
@CommandHandler(IssueCards)
export class IssueCardsHandler implements ICommandHandler<IssueCards> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly directory: PlayerDirectory,
  ) {}

  async execute({ caller: { by, requestId }, players: asked }: IssueCards): Promise<PlayerCards> {
    const found = await this.directory.findAll(asked);
    const merged = await this.directory.refusalIfMerged(
      found.find(({ player }) => player?.mergedInto)?.player,
    );
    if (merged) throw merged;
    const players = found.map(({ player }, index) => {
      if (!player?.name)
        throw new PlayerNotFound(`players.${index} is not the id or name of a player. No card was made.`);
      return { id: player.id, name: player.name };
    });
    const twice = players.findIndex(({ id }, index) => players.findIndex((other) => other.id === id) < index);
    if (twice >= 0) throw InvalidRequest.of(`players.${twice}`, 'is in the list already');

    const items = players.map((player) => ({ ...player, ...cardFor({ token: newToken() }, requestId) }));
    for (let done = 0; done < items.length; done += AT_ONCE)
      await this.issue(items.slice(done, done + AT_ONCE), by);
    return { items };
  }

  private issue(cards: PlayerCards['items'], by: Principal): Promise<unknown> {
    const [playerId, ...others] = cards.map(({ id }) => id) as [string, ...string[]];
    return this.players.changeJointly(
      { playerId, by, requestId: uuidv7() },
      'IssueCards',
      (account, _, accounts) => [account, ...others.map(accounts)].flatMap((each) => issueCard(each, by)),
      others,
      (id) => ({ card: cards.find((card) => card.id === id) }),
    );
  }
}

@Controller()
export class IssueCardsRoute extends Route {
  @Post('v1/admin/players/cards')
  @Endpoint({
    summary: 'Make new cards for players',
    access: 'organiser',
    isBatch: true,
    reply: {
      description: 'Each replaces the player’s code and link. No device is signed out.',
      schema: 'PlayerCards',
    },
    problems: ['player-not-found', 'player-merged', 'too-large'],
  })
  issueCards(@CurrentCaller() caller: Caller, @Body() { players }: CardsBody): Promise<PlayerCards> {
    return this.commands.execute(new IssueCards(caller, players));
  }
}
