import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { LogReader } from '#event-store';
import { PlayerDirectory, requireInvitable } from '#players';
import { acceptRematch, offerRematch } from '../domain/rematch.js';
import { streamOf } from '../game-id.js';
import { type GameChange, GameRepository, type PlayerTarget, type Request } from '../game.repository.js';
import { following, Matchmaker } from './matchmaker.js';

export class Rematch extends Command<GameChange> {
  constructor(readonly target: PlayerTarget) {
    super();
  }
}

@CommandHandler(Rematch)
export class RematchHandler implements ICommandHandler<Rematch> {
  constructor(
    private readonly games: GameRepository,
    private readonly matchmaker: Matchmaker,
    private readonly log: LogReader,
    private readonly players: PlayerDirectory,
  ) {}

  execute({ target }: Rematch): Promise<GameChange> {
    const request = {
      command: 'Rematch',
      stream: streamOf(target.gameId),
      expectedVersion: target.expectedVersion,
    };
    return this.matchmaker.seat(target, request, () => this.attempt(target, request));
  }

  private async attempt(target: PlayerTarget, request: Request): Promise<GameChange | undefined> {
    const stream = streamOf(target.gameId);
    // Read before the game, so that its version guards both.
    const last = await this.log.lastOf(stream);
    const game = await this.games.load(target.gameId);

    if (game.rematchId && (await this.matchmaker.find(game.rematchId)).status !== 'cancelled') {
      const change = await this.games.execute(
        { ...target, gameId: game.rematchId },
        request,
        (rematch, now) => acceptRematch(game, target, rematch, now),
      );
      return change.state.status === 'cancelled' ? undefined : change;
    }

    const opponentId = Object.values(game.players).find((id) => id !== target.playerId);
    const opponent = opponentId && !game.computer && (await this.players.require(opponentId));
    const gameId = uuidv7();
    return this.games.create({ ...target, gameId }, request, () => {
      const [created, offered] = offerRematch(game, target, gameId);
      if (opponent) requireInvitable(opponent.status);
      return { events: created, alongside: following(stream, last, offered) };
    });
  }
}
