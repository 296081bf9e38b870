import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsIn } from 'class-validator';
import { type ChangedGame, DRAW_ACTIONS, type DrawAction } from '#contract';
import { negotiateDraw } from '../domain/negotiate-draw.js';
import { type GameChange, GameRepository, type GameCaller } from '../game.repository.js';
import { GameCommand, GameRoute, CallerOnGame } from '../http/game-route.js';
import { GameCommandBody } from '../http/request.dto.js';

@ApiSchema({ name: 'DrawRequest' })
class DrawBody extends GameCommandBody {
  @ApiProperty({ description: 'Offering while the opponent’s offer stands accepts it.' })
  @IsIn(DRAW_ACTIONS)
  action!: DrawAction;
}

export class NegotiateDraw extends Command<GameChange> {
  constructor(
    readonly caller: GameCaller,
    readonly action: DrawAction,
  ) {
    super();
  }
}

@CommandHandler(NegotiateDraw)
export class NegotiateDrawHandler implements ICommandHandler<NegotiateDraw> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller, action }: NegotiateDraw): Promise<GameChange> {
    return this.games.act(caller, { command: 'NegotiateDraw', action }, (game, now) =>
      negotiateDraw(game, caller, action, now),
    );
  }
}

@Controller()
export class NegotiateDrawRoute extends GameRoute {
  @Post('v1/games/:id/draw')
  @GameCommand('Offer, accept or decline a draw', [
    'not-a-participant',
    'game-not-started',
    'no-draw-offer',
    'draw-already-offered',
  ])
  negotiateDraw(@CallerOnGame() caller: GameCaller, @Body() body: DrawBody): Promise<ChangedGame> {
    return this.send(new NegotiateDraw(body.on(caller), body.action));
  }
}
