import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { PlayerDirectory } from '#players';
import type { Caller } from '#principal';
import { type PairedGame, startPairedGame } from '../domain/paired-game.js';
import { type GameChange, GameRepository } from '../game.repository.js';

/** A tournament names the game's id, so a repeat changes nothing. */
export class StartPairedGame extends Command<GameChange> {
  constructor(
    readonly caller: Caller,
    readonly game: PairedGame,
  ) {
    super();
  }
}

@CommandHandler(StartPairedGame)
export class StartPairedGameHandler implements ICommandHandler<StartPairedGame> {
  constructor(
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ caller, game }: StartPairedGame): Promise<GameChange> {
    const bots = await this.players.botsAmong([game.first, game.second]);
    return this.games.create(game.gameId, caller, { command: 'StartPairedGame' }, (started) =>
      started ? [] : startPairedGame({ ...game, bots }),
    );
  }
}
