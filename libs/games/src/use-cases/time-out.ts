import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { timeOut } from '../domain/time-out.js';
import { bySystem, type GameChange, GameRepository } from '../game.repository.js';

/** Ends a game whose time has run out. Either way, it answers with the game. */
export class TimeOut extends Command<GameChange> {
  constructor(readonly gameId: string) {
    super();
  }
}

@CommandHandler(TimeOut)
export class TimeOutHandler implements ICommandHandler<TimeOut> {
  constructor(private readonly games: GameRepository) {}

  execute({ gameId }: TimeOut): Promise<GameChange> {
    return this.games.act(bySystem(gameId), { command: 'TimeOut' }, timeOut);
  }
}
