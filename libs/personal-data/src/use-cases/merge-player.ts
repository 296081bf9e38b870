import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler, QueryBus } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import type { Account } from '#contract';
import { ListUnfinishedGames } from '#games';
import { IsNote, IsPlayer, Route, Unavailable } from '#http';
import {
  type AccountCaller,
  AccountCommand,
  CallerOnAccount,
  merge,
  OnAccount,
  PlayerDirectory,
  PlayerNotFound,
  PlayerRepository,
  readPlayerId,
  StillPlaying,
} from '#players';
import { TournamentList } from '#tournaments';

@ApiSchema({ name: 'MergeRequest' })
class MergeBody {
  @IsPlayer('The id or name of the account that stays open.') into!: string;
  @IsNote() note?: string;
}

export class MergePlayer extends OnAccount {
  constructor(
    caller: AccountCaller,
    readonly into: string,
  ) {
    super(caller);
  }
}

/** It is here, and not with the players, because it asks the games and the tournaments, which import those. */
@CommandHandler(MergePlayer)
export class MergePlayerHandler implements ICommandHandler<MergePlayer> {
  constructor(
    private readonly queries: QueryBus,
    private readonly players: PlayerRepository,
    private readonly directory: PlayerDirectory,
    private readonly tournaments: TournamentList,
  ) {}

  async execute({ caller, into: idOrName }: MergePlayer): Promise<Account> {
    const obstacle = await this.obstacleFor(readPlayerId(caller.playerId));
    const into = await this.directory.find(idOrName);
    if (!into) throw new PlayerNotFound('The account to merge into is not known here. Check the spelling.');

    return this.players.changeJointly(
      caller,
      `MergePlayer ${into.id}`,
      (account, _, accounts) => {
        const events = merge(account, accounts(into.id));
        if (obstacle && events.length > 0) throw obstacle;
        return events;
      },
      [into.id],
    );
  }

  /** A game or an entry that comes after this look is ended by the reactors, as after a suspension. */
  private async obstacleFor(playerId: string): Promise<Error | undefined> {
    const running = await this.tournaments.runningOf(playerId);
    if (running.value[0]) return new StillPlaying('tournament', running.value[0]);

    const unfinished = await this.queries.execute(new ListUnfinishedGames(playerId));
    for await (const [game] of unfinished.value.pages) if (game) return new StillPlaying('game', game.id);

    return running.eventsBehind + unfinished.eventsBehind > 0
      ? new Unavailable('The games or the tournaments are behind the log, so one in play could be missed.')
      : undefined;
  }
}

@Controller()
export class MergePlayerRoute extends Route {
  @Post('v1/admin/players/:playerId/merge')
  @AccountCommand('Close an account, and count its results for the same person’s other one', {
    isKeyed: true,
    problems: ['suspended', 'player-merged', 'cannot-merge'],
  })
  mergePlayer(@CallerOnAccount() caller: AccountCaller, @Body() { into, note }: MergeBody): Promise<Account> {
    return this.commands.execute(new MergePlayer({ ...caller, text: note }, into));
  }
}
