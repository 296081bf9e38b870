import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type AuditEntry, type Page, readId } from '#contract';
import { Aggregates, giveWay, type StoredEvent, StoredEvents, streamOf } from '#event-store';
import { Endpoint, Route, toPage } from '#http';
import { PlayerDirectory, Provenances } from '#players';
import type { GameEvent } from '../domain/events.js';
import { evolve } from '../domain/evolve.js';
import { endsThinking } from '../domain/history.js';
import { type Game, ownDiscsOf } from '../domain/game.js';
import { describeEvent, type Names } from '../domain/sentences.js';
import { found, GAME, readGameId } from '../game.aggregate.js';
import { GAME_ID } from '../http/game-route.js';
import { auditText } from '../http/game-text.js';
import { EventListQuery } from '../http/request.dto.js';

export class AuditGame extends Query<Page<AuditEntry>> {
  constructor(
    readonly gameId: string,
    readonly page: EventListQuery,
  ) {
    super();
  }
}

@QueryHandler(AuditGame)
export class AuditGameHandler implements IQueryHandler<AuditGame> {
  constructor(
    private readonly log: StoredEvents,
    private readonly aggregates: Aggregates,
    private readonly players: PlayerDirectory,
    private readonly provenances: Provenances,
  ) {}

  async execute({ gameId, page: { cursor = '0', limit } }: AuditGame): Promise<Page<AuditEntry>> {
    const skipped = Number(cursor);
    const history = await this.log.search({
      streams: [streamOf(GAME, readGameId(gameId))],
      limit: skipped + limit + 1,
    });
    found(history[0]);
    const names = await this.players.namesOf(history.flatMap(seatedBy));
    const provenances = await this.provenances.of(history.slice(skipped));

    const entries: AuditEntry[] = [];
    let game: Game | null | undefined;
    let lastStep: StoredEvent | undefined;
    for (const [index, event] of history.entries()) {
      await giveWay();
      const replayed = this.replay(game, event, names);
      game = replayed.game;
      const previous = lastStep;
      if (endsThinking(event)) lastStep = event;
      if (index < skipped) continue;

      const { version, type, at } = event;
      const isUntimed = game && (game.recorded ?? (type === 'DiscDropped' && ownDiscsOf(game) === 0));
      entries.push({
        ...provenances[index - skipped],
        version,
        type,
        data: Object(replayed.data) as AuditEntry['data'],
        at,
        message: replayed.message,
        thinkingMs: previous && !isUntimed ? Date.parse(at) - Date.parse(previous.at) : null,
        board: game?.board.grid ?? null,
      } as AuditEntry);
    }
    return toPage(entries, limit, () => String(skipped + limit));
  }

  /** A damaged history is just what an admin needs to see, so the list goes on, with `null` for the game. */
  private replay(
    before: Game | null | undefined,
    stored: StoredEvent,
    names: Names,
  ): { game: Game | null; data: object; message: string } {
    if (before === null)
      return { game: null, data: stored.data, message: 'An earlier event cannot be replayed.' };
    try {
      const event = this.aggregates.upcast<GameEvent>(stored);
      const game = evolve(before, event);
      return { game, data: event.data, message: describeEvent(event, game, names) };
    } catch (error) {
      return {
        game: null,
        data: stored.data,
        message: `This event cannot be replayed. ${(error as Error).message}`,
      };
    }
  }
}

/** From the data, since an admin or a tournament may seat a player. That may be damaged, and so be anything. */
function seatedBy({ data }: StoredEvent): string[] {
  const { playerId, invited } = Object(data) as Record<string, unknown>;
  return [playerId, invited].flatMap((id) => readId(String(id)) ?? []);
}

@Controller()
export class AuditGameRoute extends Route {
  @Get('v1/admin/games/:id/audit')
  @GAME_ID
  @Endpoint({
    summary: 'Audit a game',
    access: 'auditor',
    reply: { description: 'Who did what and when, oldest first.', schema: 'AuditPage', text: auditText },
    problems: ['game-not-found'],
  })
  auditGame(@Param('id') gameId: string, @QueryString() page: EventListQuery): Promise<Page<AuditEntry>> {
    return this.queries.execute(new AuditGame(gameId, page));
  }
}
