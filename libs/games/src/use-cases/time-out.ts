import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { opponentOf } from '#rules';
import { awaitsFirstPlayer, colorToMove } from '../domain/game.js';
import { timeOut } from '../domain/time-out.js';
import { bySystem, type GameChange, GameRepository } from '../game.repository.js';
import { Presence } from '../presence/presence.js';

/** Ends a game whose time has run out. Either way, it answers with the game. */
export class TimeOut extends Command<GameChange> {
  constructor(readonly gameId: string) {
    super();
  }
}

@CommandHandler(TimeOut)
export class TimeOutHandler implements ICommandHandler<TimeOut> {
  constructor(
    private readonly games: GameRepository,
    private readonly presence: Presence,
  ) {}

  async execute({ gameId }: TimeOut): Promise<GameChange> {
    const found = await this.games.require(gameId);
    const isSecondSeen =
      awaitsFirstPlayer(found) &&
      (await this.presence.wasSeenSince(found.players[opponentOf(colorToMove(found))], found.createdAt));
    return this.games.act(bySystem(gameId), { command: 'TimeOut' }, (game, now) =>
      timeOut(game, now, { isSecondSeen }),
    );
  }
}
