import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { joinGame } from '../domain/join-game.js';
import { type GameChange, GameRepository, type GameTarget } from '../game.repository.js';

export class JoinGame extends Command<GameChange> {
  constructor(readonly target: GameTarget) {
    super();
  }
}

@CommandHandler(JoinGame)
export class JoinGameHandler implements ICommandHandler<JoinGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ target }: JoinGame): Promise<GameChange> {
    return this.games.act(target, { command: 'JoinGame' }, (game, now) => joinGame(game, target, now));
  }
}
