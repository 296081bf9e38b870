import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { IsOptional } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import type { Season } from '#contract';
import { streamOf, Texts } from '#event-store';
import { CurrentCaller, Endpoint, IsBoard, IsTime, IsTitle, IsZone, Route } from '#http';
import type { Caller } from '#principal';
import { createSeason } from '../domain/season.js';
import { SEASON, SeasonRepository, seasonView } from '../season.repository.js';

@ApiSchema({ name: 'SeasonRequest' })
class SeasonBody {
  @IsTitle('Spring 2026') name!: string;
  @IsTime('When it begins.') from!: string;
  @IsTime('The first moment that is no longer in it.') to!: string;
  @IsZone() tz?: string;
  @IsOptional() @IsBoard('The only board that counts in it.') board?: string;
}

export class CreateSeason extends Command<Season> {
  constructor(
    readonly caller: Caller,
    readonly request: SeasonBody,
  ) {
    super();
  }
}

@CommandHandler(CreateSeason)
export class CreateSeasonHandler implements ICommandHandler<CreateSeason> {
  constructor(
    private readonly seasons: SeasonRepository,
    private readonly texts: Texts,
  ) {}

  async execute({ caller, request }: CreateSeason): Promise<Season> {
    const { name, from, to, tz = 'UTC', board = null } = request;
    const [seasonId, terms] = [uuidv7(), { from, to, tz, board }];

    // The name stays out of the fingerprint, from which it could be guessed. So a retry is told the stored one.
    const { state } = await this.seasons.create(
      seasonId,
      { ...caller, text: name },
      { command: 'CreateSeason', ...terms },
      () => createSeason({ seasonId, ...terms }),
    );
    const [stored] = await this.texts.read([{ stream: streamOf(SEASON, state.seasonId), version: 1 }]);
    return seasonView(state, stored ?? name);
  }
}

@Controller()
export class CreateSeasonRoute extends Route {
  @Post('v1/admin/seasons')
  @Endpoint({
    summary: 'Create a season',
    access: 'organiser',
    status: 201,
    reply: { description: 'The season.', schema: 'Season' },
    problems: ['invalid-board', 'too-large', 'idempotency-key-reused'],
  })
  createSeason(@CurrentCaller() caller: Caller, @Body() body: SeasonBody): Promise<Season> {
    return this.commands.execute(new CreateSeason(caller, body));
  }
}
