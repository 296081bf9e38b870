import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { callOff } from '../domain/call-off.js';
import { type GameCaller, type GameChange, GameRepository, OnGame } from '../game.repository.js';

/**
 * A tournament annuls a game that it no longer needs. If that is because a `leaver` has withdrawn, and both have moved,
 * the leaver loses it. One that has ended meanwhile is left alone.
 */
export class CallOffGame extends OnGame {
  constructor(
    caller: GameCaller,
    readonly leaver?: string,
  ) {
    super(caller);
  }
}

@CommandHandler(CallOffGame)
export class CallOffGameHandler implements ICommandHandler<CallOffGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller, leaver }: CallOffGame): Promise<GameChange> {
    return this.games.act(caller, { command: 'AnnulGame' }, (game, now) => callOff(game, leaver, now));
  }
}
