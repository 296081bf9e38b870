import { Body, Controller, Inject, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import type { ChangedGame } from '#contract';
import { following, KeyedQueue, Overtaken } from '#event-store';
import { Caller } from '#http';
import type { Origin } from '#principal';
import { createGame } from '../domain/create-game.js';
import type { Terms } from '../domain/events.js';
import { takeFreeSeat } from '../domain/join-game.js';
import { lobbyIdOf, opened } from '../domain/lobby.js';
import { requirePlayer } from '../domain/preconditions.js';
import { GAME_SETTINGS, type GameSettings } from '../game-settings.js';
import { type GameChange, GameRepository } from '../game.repository.js';
import { GameRoute, PlayerCommand } from '../http/game-route.js';
import { TermsBody } from '../http/request.dto.js';
import { LobbyRepository } from '../lobby/lobby.aggregate.js';
import { Matchmaker } from '../lobby/matchmaker.js';
import { WaitingGames } from '../waiting-games.js';

export class QuickMatch extends Command<GameChange> {
  constructor(
    readonly origin: Origin,
    readonly terms: Terms,
  ) {
    super();
  }
}

/** A lobby gets a new game only once its last has stopped waiting, so no two players ever wait side by side. */
@CommandHandler(QuickMatch)
export class QuickMatchHandler implements ICommandHandler<QuickMatch> {
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly games: GameRepository,
    private readonly lobbies: LobbyRepository,
    private readonly matchmaker: Matchmaker,
    private readonly waiting: WaitingGames,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  execute(command: QuickMatch): Promise<GameChange> {
    return this.queue.run(lobbyIdOf(command.terms), () => this.matchmaker.seat(() => this.attempt(command)));
  }

  private async attempt({ origin, terms }: QuickMatch): Promise<GameChange> {
    const lobby = await this.lobbies.load(lobbyIdOf(terms));
    const request = { command: 'QuickMatch', stream: lobby.stream };

    if (lobby.state && (await this.matchmaker.find(lobby.state.gameId)).status === 'waiting') {
      return this.games.act({ ...origin, ...lobby.state }, request, (game, now) => {
        if (game.status !== 'waiting') throw new Overtaken();
        return takeFreeSeat(game, origin.by, now);
      });
    }

    const gameId = uuidv7();
    return this.waiting.open(origin, (requireRoom) =>
      this.games.create(gameId, origin, request, () => {
        const setup = {
          gameId,
          playerId: requirePlayer(origin.by),
          color: 'red',
          invited: null,
          ...terms,
        } as const;
        const events = createGame(setup, this.settings.maxBoardSide);
        requireRoom();
        return { events, append: following(lobby, opened(gameId)) };
      }),
    );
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
  quickMatch(@Caller() origin: Origin, @Body() body: TermsBody): Promise<ChangedGame> {
    return this.send(new QuickMatch(origin, body.terms()));
  }
}
