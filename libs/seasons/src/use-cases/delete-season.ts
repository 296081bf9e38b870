import { Controller, Delete, Param } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { streamOf, Texts } from '#event-store';
import { CurrentCaller, Endpoint, Route } from '#http';
import type { Caller } from '#principal';
import { deleteSeason } from '../domain/season.js';
import { readSeasonId, SEASON, SeasonRepository } from '../season.repository.js';

export class DeleteSeason extends Command<void> {
  constructor(
    readonly caller: Caller,
    readonly seasonId: string,
  ) {
    super();
  }
}

@CommandHandler(DeleteSeason)
export class DeleteSeasonHandler implements ICommandHandler<DeleteSeason> {
  constructor(
    private readonly seasons: SeasonRepository,
    private readonly texts: Texts,
  ) {}

  async execute({ caller, seasonId }: DeleteSeason): Promise<void> {
    const id = readSeasonId(seasonId);
    await this.seasons.execute(id, caller, { command: 'DeleteSeason' }, (season) => ({
      events: deleteSeason(season),
      rows: [this.texts.erase(streamOf(SEASON, id))],
    }));
  }
}

@Controller()
export class DeleteSeasonRoute extends Route {
  @Delete('v1/admin/seasons/:id')
  @Endpoint({
    summary: 'Delete a season, and erase its name',
    access: 'organiser',
    status: 204,
    reply: { description: 'It is gone. Its games stay as they are.' },
    problems: ['season-not-found', 'idempotency-key-reused'],
  })
  deleteSeason(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.commands.execute(new DeleteSeason(caller, id));
  }
}
