import { applyDecorators, createParamDecorator, type ExecutionContext, Inject } from '@nestjs/common';
import type { Command } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { ChangedGame, ErrorCode } from '#contract';
import { Endpoint, callerOf, Route, SendDirectly } from '#http';
import { PlayerDirectory } from '#players';
import { changeView, playersOf } from '../game-view.js';
import type { GameChange, GameCaller } from '../game.repository.js';
import { gameText } from './game-text.js';

export const GAME_ID = ApiParam({ name: 'id', type: String, description: 'The id of the game.' });

/** The game in the path, and who asks. */
export const CallerOnGame = createParamDecorator((_: unknown, context: ExecutionContext): GameCaller => {
  const request = context.switchToHttp().getRequest<FastifyRequest<{ Params: { id: string } }>>();
  return { gameId: request.params.id, ...callerOf(request) };
});

/** A player's command that is answered with a game. */
export function PlayerCommand(summary: string, problems: ErrorCode[], status?: number): MethodDecorator {
  return applyDecorators(
    SendDirectly,
    Endpoint({
      summary,
      access: 'player',
      tag: 'Games',
      status,
      reply: { description: 'The game after the command.', schema: 'ChangedGame', text: gameText },
      problems: ['suspended', ...problems, 'too-large', 'idempotency-key-reused'],
    }),
  );
}

/** A player's command on the game in the path. */
export function GameCommand(summary: string, problems: ErrorCode[]): MethodDecorator {
  return applyDecorators(
    PlayerCommand(summary, ['game-not-found', 'version-conflict', 'game-over', ...problems]),
    GAME_ID,
  );
}

/** An organiser's command on the game in the path. */
export function AdminCommand(summary: string, problems: ErrorCode[]): MethodDecorator {
  return applyDecorators(
    GAME_ID,
    Endpoint({
      summary,
      access: 'organiser',
      reply: {
        description: 'The game. A command that changes nothing has no `events`.',
        schema: 'ChangedGame',
        text: gameText,
      },
      problems: ['game-not-found', 'version-conflict', ...problems, 'too-large', 'idempotency-key-reused'],
    }),
  );
}

export abstract class GameRoute extends Route {
  @Inject(PlayerDirectory) private readonly players!: PlayerDirectory;

  protected async send(command: Command<GameChange>): Promise<ChangedGame> {
    const change = await this.commands.execute(command);
    return changeView(change, await this.players.rememberedNamesOf(playersOf(change.state)));
  }
}
