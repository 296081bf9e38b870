import { Inject } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import type { CreateGameRequest } from '#contract';
import { type Caller, InvalidRequest } from '#http';
import { PlayerDirectory, requireInvitable } from '#players';
import type { Color } from '#rules';
import { createGame } from '../domain/create-game.js';
import type { Terms } from '../domain/events.js';
import { GAME_SETTINGS, type GameSettings } from '../game-settings.js';
import { type GameChange, GameRepository } from '../game.repository.js';

export class CreateGame extends Command<GameChange> {
  constructor(
    readonly caller: Caller,
    readonly terms: Terms,
    readonly color: Color,
    readonly against: Pick<CreateGameRequest, 'opponent' | 'computer'>,
  ) {
    super();
  }
}

@CommandHandler(CreateGame)
export class CreateGameHandler implements ICommandHandler<CreateGame> {
  constructor(
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  async execute({ caller, terms, color, against: { opponent, computer } }: CreateGame): Promise<GameChange> {
    if (computer && opponent)
      throw InvalidRequest.of('computer', 'takes the other seat, so leave out opponent');
    const invited = opponent === undefined ? null : await this.players.require(opponent);
    // The id, and not the name, goes into the fingerprint: a name could be guessed from its hash.
    const setup = { color, invited: invited?.id ?? null, computer, ...terms };
    const gameId = uuidv7();

    return this.games.create({ gameId, ...caller }, { command: 'CreateGame', ...setup }, () => {
      if (invited) requireInvitable(invited.status);
      return {
        events: createGame({ gameId, playerId: caller.playerId, ...setup }, this.settings.maxBoardSide),
      };
    });
  }
}
