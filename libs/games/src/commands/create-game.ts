import { Inject } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Caller } from '#http';
import { PlayerDirectory, PlayerNotFound, Suspended } from '#players';
import type { Color } from '#rules';
import { createGame, defaultConnect } from '../domain/create-game.js';
import { type GameChange, GameRepository } from '../game.repository.js';

export const MAX_BOARD_SIDE = Symbol('longest side of a board');

export class CreateGame extends Command<GameChange> {
  constructor(
    readonly caller: Caller,
    readonly settings: { color: Color; columns: number; rows: number; connect?: number; rated: boolean },
    /** An id or a name. */
    readonly opponent?: string,
  ) {
    super();
  }
}

@CommandHandler(CreateGame)
export class CreateGameHandler implements ICommandHandler<CreateGame> {
  constructor(
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    @Inject(MAX_BOARD_SIDE) private readonly maxBoardSide: number,
  ) {}

  async execute({ caller, settings, opponent }: CreateGame): Promise<GameChange> {
    const { color, columns, rows, connect = defaultConnect(columns, rows), rated } = settings;
    const invited = opponent === undefined ? null : await this.players.require(opponent);
    // The id, and not the name, goes into the fingerprint: a name could be guessed from its hash.
    const setup = { color, columns, rows, connect, rated, invited: invited?.id ?? null };

    return this.games.create(caller, { command: 'CreateGame', ...setup }, (gameId) => {
      if (invited?.status === 'erased') throw new PlayerNotFound();
      if (invited?.status === 'suspended') throw new Suspended('That player is suspended. Invite another.');
      return createGame({ gameId, playerId: caller.playerId, ...setup }, this.maxBoardSide);
    });
  }
}
