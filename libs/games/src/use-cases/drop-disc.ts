import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsInt } from 'class-validator';
import type { ChangedGame } from '#contract';
import { ValidatedOnce } from '#http';
import { dropDisc } from '../domain/drop-disc.js';
import { type GameChange, GameRepository, type GameCaller } from '../game.repository.js';
import { GameCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';

@ValidatedOnce
@ApiSchema({ name: 'MoveRequest' })
class MoveBody extends GameCommandBody {
  @ApiProperty({ description: 'Counted from 1 at the left.', example: 4 })
  @IsInt()
  column!: number;
}

export class DropDisc extends Command<GameChange> {
  constructor(
    readonly caller: GameCaller,
    readonly column: number,
  ) {
    super();
  }
}

@CommandHandler(DropDisc)
export class DropDiscHandler implements ICommandHandler<DropDisc> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller, column }: DropDisc): Promise<GameChange> {
    return this.games.act(caller, { command: 'DropDisc', column }, (game, now) =>
      dropDisc(game, caller, column, now),
    );
  }
}

@Controller()
export class DropDiscRoute extends GameRoute {
  @Post('v1/games/:id/moves')
  @GameCommand('Drop a disc', [
    'not-a-participant',
    'game-not-started',
    'not-your-turn',
    'column-full',
    'column-out-of-range',
  ])
  dropDisc(@CallerOnGame() caller: GameCaller, @Body() body: MoveBody): Promise<ChangedGame> {
    return this.send(new DropDisc(body.on(caller), body.column));
  }
}
