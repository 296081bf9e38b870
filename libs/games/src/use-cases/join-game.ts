import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ChangedGame } from '#contract';
import { PlayerDirectory } from '#players';
import { actorOf } from '#principal';
import { joinGame } from '../domain/join-game.js';
import { GameLimit } from '../game-limit.js';
import { type GameChange, GameRepository, type GameCaller, OnGame } from '../game.repository.js';
import { GameCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';
import { Seeks } from '../lobby/seeks.js';

export class JoinGame extends OnGame {}

@CommandHandler(JoinGame)
export class JoinGameHandler implements ICommandHandler<JoinGame> {
  constructor(
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    private readonly seeks: Seeks,
    private readonly limit: GameLimit,
  ) {}

  async execute({ caller }: JoinGame): Promise<GameChange> {
    const bots = await this.players.botsAmong([actorOf(caller.by)]);
    const joined = await this.limit.seat(caller, (requireRoom) =>
      this.games.act(caller, { command: 'JoinGame' }, (game, now) => {
        const events = joinGame(game, caller, now, bots.length > 0);
        requireRoom();
        return events;
      }),
    );
    const { id, invited, players, countedFrom } = joined.state;
    if (!invited) await this.seeks.lapseOthers(id, Object.values(players), countedFrom);
    return joined;
  }
}

@Controller()
export class JoinGameRoute extends GameRoute {
  @Post('v1/games/:id/join')
  @GameCommand('Take the free seat', ['own-game', 'not-invited', 'game-full', 'too-many-games'])
  joinGame(@CallerOnGame() caller: GameCaller, @Body() body: GameCommandBody): Promise<ChangedGame> {
    return this.send(new JoinGame(body.on(caller)));
  }
}
