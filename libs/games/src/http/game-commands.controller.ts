import { Body, Controller, Param, Post, Res } from '@nestjs/common';
import { type Command, CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { ErrorCode } from '#contract';
import { Caller, Endpoint } from '#http';
import { PlayerDirectory } from '#players';
import type { Origin } from '#principal';
import { CancelGame } from '../commands/cancel-game.js';
import { CreateGame } from '../commands/create-game.js';
import { DropDisc } from '../commands/drop-disc.js';
import { JoinGame } from '../commands/join-game.js';
import { NegotiateDraw } from '../commands/negotiate-draw.js';
import { Resign } from '../commands/resign.js';
import { changeView, playersOf } from '../game-view.js';
import type { GameChange, GameTarget } from '../game.repository.js';
import { QuickMatch } from '../lobby/quick-match.js';
import { Rematch } from '../lobby/rematch.js';
import { gameText } from './game-text.js';
import { CreateGameBody, DrawBody, GameCommandBody, GAME_ID, MoveBody, TermsBody } from './request.dto.js';

const ON_A_GAME: ErrorCode[] = ['game-not-found', 'version-conflict', 'game-over'];

function GameCommand(summary: string, problems: ErrorCode[], status = 200): MethodDecorator {
  return Endpoint({
    summary,
    access: 'player',
    status,
    reply: { description: 'The game after the command.', schema: 'ChangedGame', text: gameText },
    problems: ['suspended', ...problems, 'too-large', 'idempotency-key-reused'],
  });
}

function targetOf(caller: Origin, gameId: string, expectedVersion: number | undefined): GameTarget {
  return { gameId, expectedVersion, ...caller };
}

@ApiTags('Games')
@Controller('v1')
export class GameCommandsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly players: PlayerDirectory,
  ) {}

  @Post('games')
  @GameCommand('Create a game', ['player-not-found', 'own-game', 'invalid-board'], 201)
  createGame(
    @Caller() caller: Origin,
    @Body() body: CreateGameBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.answer(reply, new CreateGame(caller, body.terms(), body.color, body));
  }

  @Post('quick-match')
  @GameCommand('Join whoever waits on the same terms, or else wait', ['invalid-board', 'game-over'])
  quickMatch(@Caller() caller: Origin, @Body() body: TermsBody, @Res() reply: FastifyReply): Promise<void> {
    return this.answer(reply, new QuickMatch(caller, body.terms()));
  }

  @Post('games/:id/join')
  @GAME_ID
  @GameCommand('Take the free seat', [...ON_A_GAME, 'own-game', 'not-invited', 'game-full'])
  joinGame(
    @Caller() caller: Origin,
    @Param('id') gameId: string,
    @Body() { expectedVersion }: GameCommandBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.answer(reply, new JoinGame(targetOf(caller, gameId, expectedVersion)));
  }

  @Post('games/:id/moves')
  @GAME_ID
  @GameCommand('Drop a disc', [
    ...ON_A_GAME,
    'not-a-participant',
    'game-not-started',
    'not-your-turn',
    'column-full',
    'column-out-of-range',
  ])
  dropDisc(
    @Caller() caller: Origin,
    @Param('id') gameId: string,
    @Body() { column, expectedVersion }: MoveBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.answer(reply, new DropDisc(targetOf(caller, gameId, expectedVersion), column));
  }

  @Post('games/:id/resign')
  @GAME_ID
  @GameCommand('Resign', [...ON_A_GAME, 'not-a-participant', 'game-not-started'])
  resign(
    @Caller() caller: Origin,
    @Param('id') gameId: string,
    @Body() { expectedVersion }: GameCommandBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.answer(reply, new Resign(targetOf(caller, gameId, expectedVersion)));
  }

  @Post('games/:id/cancel')
  @GAME_ID
  @GameCommand('Withdraw or decline a waiting game', [...ON_A_GAME, 'not-a-participant', 'game-started'])
  cancelGame(
    @Caller() caller: Origin,
    @Param('id') gameId: string,
    @Body() { expectedVersion }: GameCommandBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.answer(reply, new CancelGame(targetOf(caller, gameId, expectedVersion)));
  }

  @Post('games/:id/draw')
  @GAME_ID
  @GameCommand('Offer, accept or decline a draw', [
    ...ON_A_GAME,
    'not-a-participant',
    'game-not-started',
    'no-draw-offer',
    'draw-already-offered',
  ])
  negotiateDraw(
    @Caller() caller: Origin,
    @Param('id') gameId: string,
    @Body() { action, expectedVersion }: DrawBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.answer(reply, new NegotiateDraw(targetOf(caller, gameId, expectedVersion), action));
  }

  @Post('games/:id/rematch')
  @GAME_ID
  @GameCommand('Ask for a rematch, and get the new game', [
    ...ON_A_GAME,
    'not-a-participant',
    'game-not-finished',
    'player-not-found',
  ])
  rematch(
    @Caller() caller: Origin,
    @Param('id') gameId: string,
    @Body() { expectedVersion }: GameCommandBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.answer(reply, new Rematch(targetOf(caller, gameId, expectedVersion)));
  }

  /** A reply that Nest sends keeps its whole request alive in a WeakMap, at a tenth of the time of a move. */
  private async answer(reply: FastifyReply, command: Command<GameChange>): Promise<void> {
    const change = await this.commands.execute(command);
    void reply.send(changeView(change, await this.players.rememberedNamesOf(playersOf(change.state))));
  }
}
