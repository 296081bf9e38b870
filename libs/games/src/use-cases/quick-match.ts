import { Body, Controller, Inject, Post } from '@nestjs/common';
import { Command, CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsInt, IsOptional, Max, Min } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import type { ChangedGame } from '#contract';
import {
  appendAfter,
  KeyedQueue,
  type Request,
  retryOnConflict,
  streamOf,
  WrongExpectedVersion,
} from '#event-store';
import { CurrentCaller } from '#http';
import { PlayerDirectory } from '#players';
import { actorOf, type Caller } from '#principal';
import { createGame } from '../domain/create-game.js';
import type { Terms } from '../domain/events.js';
import { takeFreeSeat } from '../domain/join-game.js';
import { lobbyIdOf, opened } from '../domain/lobby.js';
import { requirePlayer } from '../domain/preconditions.js';
import { allowedTerms } from '../domain/rated-boards.js';
import { GameLimit } from '../game-limit.js';
import { GAME_SETTINGS, type GameSettings } from '../game-settings.js';
import { GAME } from '../game.aggregate.js';
import { type GameChange, GameRepository } from '../game.repository.js';
import { GameRoute, PlayerCommand } from '../http/game-route.js';
import { TermsBody } from '../http/request.dto.js';
import { LobbyRepository } from '../lobby/lobby.aggregate.js';
import { Seeks } from '../lobby/seeks.js';
import { TimeOut } from './time-out.js';

@ApiSchema({ name: 'QuickMatchRequest' })
class QuickMatchBody extends TermsBody {
  @ApiProperty({
    description:
      'The waiting game is cancelled unless it is asked for again within this time, and when its owner is paired on other terms.',
    example: 15,
  })
  @IsOptional()
  @IsInt()
  @Min(5)
  @Max(300)
  waitSeconds?: number;
}

export class QuickMatch extends Command<GameChange> {
  constructor(
    readonly caller: Caller,
    readonly terms: Terms,
    readonly waitSeconds?: number,
  ) {
    super();
  }
}

/** A lobby gets a new game only once its last has stopped waiting, so no two players ever wait side by side. */
@CommandHandler(QuickMatch)
export class QuickMatchHandler implements ICommandHandler<QuickMatch> {
  private readonly byLobby = new KeyedQueue();
  private readonly byOwner = new KeyedQueue();

  constructor(
    private readonly games: GameRepository,
    private readonly lobbies: LobbyRepository,
    private readonly players: PlayerDirectory,
    private readonly commands: CommandBus,
    private readonly seeks: Seeks,
    private readonly limit: GameLimit,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  async execute(command: QuickMatch): Promise<GameChange> {
    const bots = await this.players.botsAmong([actorOf(command.caller.by)]);
    const terms = { ...allowedTerms(command.terms, this.settings.ratedBoards), bots };
    return this.byLobby.run(lobbyIdOf(terms), () => retryOnConflict(() => this.attempt(command, terms)));
  }

  private async attempt(command: QuickMatch, terms: Terms & { bots: string[] }): Promise<GameChange> {
    const { caller, waitSeconds } = command;
    const lobby = await this.lobbies.load(lobbyIdOf(terms));
    // The lobby that was asked for, so that a retry survives a change of the rated boards.
    const stream = streamOf({ category: 'lobby' }, lobbyIdOf(command.terms));
    const request = { command: 'QuickMatch', stream, waitSeconds };

    if (lobby.state) {
      await this.seeks.send(lobby.state.gameId);
      const { state: last } = await this.commands.execute(new TimeOut(lobby.state.gameId));
      if (last.status === 'waiting')
        return this.byOwner.run(String(last.players.red), () =>
          this.meet(last.id, command, request, terms.bots.length > 0),
        );
    }

    const gameId = uuidv7();
    return this.limit.seat(caller, (requireRoom) =>
      this.games.create(gameId, caller, request, () => {
        const setup = {
          gameId,
          playerId: requirePlayer(caller.by),
          color: 'red',
          invited: null,
          ...terms,
        } as const;
        const events = createGame(setup, this.settings.maxBoardSide);
        requireRoom();
        const rows = waitSeconds ? [this.seeks.row(gameId, setup.playerId, waitSeconds)] : [];
        return { events, otherStreams: [appendAfter(lobby, opened(gameId))], rows };
      }),
    );
  }

  private async meet(
    id: string,
    { caller, waitSeconds }: QuickMatch,
    request: Request,
    isBot: boolean,
  ): Promise<GameChange> {
    const { status, players } = await this.games.require(id);
    if (status !== 'waiting') throw new WrongExpectedVersion(streamOf(GAME, id));

    const isOwn = players.red === actorOf(caller.by);
    const isRetry = (await this.games.answerTo(caller)) !== undefined;
    const takeSeat = (idempotencyKey?: string): Promise<GameChange> =>
      this.games.act({ ...caller, idempotencyKey, gameId: id }, request, (game, now) => {
        if (game.status !== 'waiting') throw new WrongExpectedVersion(streamOf(GAME, id));
        return takeFreeSeat(game, caller.by, now, isBot);
      });

    if (isOwn) await this.seeks.renew(id, actorOf(caller.by), waitSeconds);
    if (isRetry) return takeSeat(caller.idempotencyKey);
    // A renewal keeps no key, since that would append a receipt.
    if (isOwn) return takeSeat(waitSeconds ? undefined : caller.idempotencyKey);

    return this.limit.seat(caller, async (requireRoom) => {
      requireRoom();
      // Before joining, so that two nodes which take different seeks of one player cannot both succeed.
      await this.seeks.lapseOthers(id, [players.red, requirePlayer(caller.by)]);
      return takeSeat(caller.idempotencyKey);
    });
  }
}

@Controller()
export class QuickMatchRoute extends GameRoute {
  @Post('v1/quick-match')
  @PlayerCommand('Join whoever waits on the same terms, or else wait', [
    'invalid-board',
    'game-over',
    'too-many-games',
  ])
  quickMatch(@CurrentCaller() caller: Caller, @Body() body: QuickMatchBody): Promise<ChangedGame> {
    return this.send(new QuickMatch(caller, body.terms(), body.waitSeconds));
  }
}
