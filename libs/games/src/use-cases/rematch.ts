import { Body, Controller, Inject, Post } from '@nestjs/common';
import { CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import type { ChangedGame } from '#contract';
import { appendAfter, retryOnConflict, streamOf, WrongExpectedVersion } from '#event-store';
import { PlayerDirectory, requireInvitable } from '#players';
import { actorOf } from '#principal';
import { acceptRematch, declinesUpTo, offerRematch } from '../domain/rematch.js';
import { GameLimit } from '../game-limit.js';
import { GAME_SETTINGS, type GameSettings } from '../game-settings.js';
import { found, GAME, readGameId } from '../game.aggregate.js';
import { type GameChange, GameRepository, type GameCaller, OnGame } from '../game.repository.js';
import { GameCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';
import { TimeOut } from './time-out.js';

export class Rematch extends OnGame {}

@CommandHandler(Rematch)
export class RematchHandler implements ICommandHandler<Rematch> {
  constructor(
    private readonly games: GameRepository,
    private readonly commands: CommandBus,
    private readonly players: PlayerDirectory,
    private readonly limit: GameLimit,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  execute({ caller }: Rematch): Promise<GameChange> {
    return retryOnConflict(() => this.attempt(caller));
  }

  private async attempt(caller: GameCaller): Promise<GameChange> {
    const old = await this.games.load(readGameId(caller.gameId));
    const game = found(old.state);
    const request = { command: 'Rematch', stream: old.stream, expectedVersion: caller.expectedVersion };

    const last = game.rematchId
      ? (await this.commands.execute(new TimeOut(game.rematchId))).state
      : undefined;
    if (last && last.status !== 'cancelled') {
      return this.limit.seat(caller, (requireRoom) =>
        this.games.act({ ...caller, gameId: last.id }, request, (rematch, now) => {
          if (rematch.status === 'cancelled') throw new WrongExpectedVersion(streamOf(GAME, last.id));
          const events = acceptRematch(game, caller, rematch, now);
          if (events.length > 0) requireRoom();
          return events;
        }),
      );
    }

    const opponentId = Object.values(game.players).find((id) => id !== actorOf(caller.by));
    const opponent = opponentId && !game.computer && (await this.players.require(opponentId));
    const merged = opponent ? await this.players.refusalIfMerged(opponent) : undefined;
    const gameId = uuidv7();
    return this.limit.seat(caller, (requireRoom) =>
      this.games.create(gameId, caller, request, () => {
        const [events, offered] = offerRematch(
          game,
          caller,
          gameId,
          declinesUpTo(last),
          this.settings.ratedBoards,
        );
        if (merged) throw merged;
        if (opponent) requireInvitable(opponent.status);
        requireRoom();
        return { events, otherStreams: [appendAfter(old, [offered])] };
      }),
    );
  }
}

@Controller()
export class RematchRoute extends GameRoute {
  @Post('v1/games/:id/rematch')
  @GameCommand('Ask for a rematch, and get the new game', [
    'not-a-participant',
    'game-not-finished',
    'player-not-found',
    'player-merged',
    'rematch-declined',
    'too-many-games',
  ])
  rematch(@CallerOnGame() caller: GameCaller, @Body() body: GameCommandBody): Promise<ChangedGame> {
    return this.send(new Rematch(body.on(caller)));
  }
}
