import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { type Command, CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { AuditEntry, ChangedGame, Page } from '#contract';
import { Caller, Endpoint } from '#http';
import { PlayerDirectory } from '#players';
import type { Origin } from '#principal';
import { UnvoidGame } from '../commands/unvoid-game.js';
import { VoidGame } from '../commands/void-game.js';
import { changeView, playersOf } from '../game-view.js';
import type { GameChange } from '../game.repository.js';
import { AuditGame } from '../queries/audit-game.js';
import { auditText, gameText } from './game-text.js';
import { EventListQuery, GAME_ID, GameCommandBody, VoidBody } from './request.dto.js';

function ResultCommand(summary: string): MethodDecorator {
  return Endpoint({
    summary,
    access: 'admin',
    reply: { description: 'The game. A repeat has no `events`.', schema: 'ChangedGame', text: gameText },
    problems: [
      'game-not-found',
      'version-conflict',
      'game-not-finished',
      'too-large',
      'idempotency-key-reused',
    ],
  });
}

@ApiTags('Admin')
@Controller('v1/admin/games/:id')
export class GameAdminController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly players: PlayerDirectory,
  ) {}

  @Get('audit')
  @GAME_ID
  @Endpoint({
    summary: 'Audit a game',
    access: 'admin',
    reply: { description: 'Who did what and when, oldest first.', schema: 'AuditPage', text: auditText },
    problems: ['game-not-found'],
  })
  auditGame(@Param('id') gameId: string, @Query() page: EventListQuery): Promise<Page<AuditEntry>> {
    return this.queries.execute(new AuditGame(gameId, page));
  }

  @Post('void')
  @GAME_ID
  @ResultCommand('Take a result out of the rankings')
  voidGame(
    @Caller() origin: Origin,
    @Param('id') gameId: string,
    @Body() { reason, expectedVersion }: VoidBody,
  ): Promise<ChangedGame> {
    return this.send(new VoidGame({ gameId, expectedVersion, ...origin }, reason));
  }

  @Post('unvoid')
  @GAME_ID
  @ResultCommand('Put a voided result back')
  unvoidGame(
    @Caller() origin: Origin,
    @Param('id') gameId: string,
    @Body() { expectedVersion }: GameCommandBody,
  ): Promise<ChangedGame> {
    return this.send(new UnvoidGame({ gameId, expectedVersion, ...origin }));
  }

  private async send(command: Command<GameChange>): Promise<ChangedGame> {
    const change = await this.commands.execute(command);
    return changeView(change, await this.players.namesOf(playersOf(change.state)));
  }
}
