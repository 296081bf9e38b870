import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsIn } from 'class-validator';
import { type ChangedGame, VOID_REASONS, type VoidReason } from '#contract';
import { voidGame } from '../domain/void-game.js';
import { type GameChange, GameRepository, type GameCaller } from '../game.repository.js';
import { AdminCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { NotedGameCommandBody } from '../http/request.dto.js';

@ApiSchema({ name: 'VoidRequest' })
class VoidBody extends NotedGameCommandBody {
  @ApiProperty({ description: 'Players see it.' })
  @IsIn(VOID_REASONS)
  reason!: VoidReason;
}

export class VoidGame extends Command<GameChange> {
  constructor(
    readonly caller: GameCaller,
    readonly reason: VoidReason,
  ) {
    super();
  }
}

@CommandHandler(VoidGame)
export class VoidGameHandler implements ICommandHandler<VoidGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller, reason }: VoidGame): Promise<GameChange> {
    return this.games.act(caller, { command: 'VoidGame', reason }, (game) => voidGame(game, caller, reason));
  }
}

@Controller()
export class VoidGameRoute extends GameRoute {
  @Post('v1/admin/games/:id/void')
  @AdminCommand('Take a result out of the rankings', ['game-not-finished'])
  voidGame(@CallerOnGame() caller: GameCaller, @Body() body: VoidBody): Promise<ChangedGame> {
    return this.send(new VoidGame(body.on(caller), body.reason));
  }
}
