import { Inject } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { KeyedQueue, LogReader, type Recorded } from '#event-store';
import type { Caller } from '#http';
import { createGame } from '../domain/create-game.js';
import type { Terms } from '../domain/events.js';
import { takeFreeSeat } from '../domain/join-game.js';
import { lobbyOf, type QuickMatchOpened } from '../domain/lobby.js';
import { GAME_SETTINGS, type GameSettings } from '../game-settings.js';
import { type GameChange, GameRepository, type Request } from '../game.repository.js';
import { following, Matchmaker } from './matchmaker.js';

export class QuickMatch extends Command<GameChange> {
  constructor(
    readonly caller: Caller,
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
    private readonly matchmaker: Matchmaker,
    private readonly log: LogReader,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  execute(command: QuickMatch): Promise<GameChange> {
    const lobby = lobbyOf(command.terms);
    const request = { command: 'QuickMatch', stream: lobby };
    return this.queue.run(lobby, () =>
      this.matchmaker.seat(command.caller, request, () => this.attempt(command, lobby, request)),
    );
  }

  private async attempt(
    { caller, terms }: QuickMatch,
    lobby: string,
    request: Request,
  ): Promise<GameChange | undefined> {
    const { playerId } = caller;
    const last = (await this.log.lastOf(lobby)) as Recorded<QuickMatchOpened> | undefined;

    if (last && (await this.matchmaker.find(last.data.gameId)).status === 'waiting') {
      const change = await this.games.execute({ ...caller, ...last.data }, request, (game, now) =>
        takeFreeSeat(game, playerId, now),
      );
      return change.events.length > 0 || change.state.status === 'waiting' ? change : undefined;
    }

    const gameId = uuidv7();
    const setup = { gameId, playerId, color: 'red', invited: null, ...terms } as const;
    return this.games.create({ gameId, ...caller }, request, () => ({
      events: createGame(setup, this.settings.maxBoardSide),
      alongside: following(lobby, last, {
        type: 'QuickMatchOpened',
        data: { gameId },
      } satisfies QuickMatchOpened),
    }));
  }
}
