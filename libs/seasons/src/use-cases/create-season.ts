import { applyDecorators, Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import { IsObject, IsOptional, ValidateBy, ValidateNested } from 'class-validator';
import { isDeepStrictEqual } from 'node:util';
import { v7 as uuidv7 } from 'uuid';
import { DEFAULT_POINTS, type Season } from '#contract';
import { streamOf, Texts } from '#event-store';
import { GROUP, GroupNotFound, IsGroup, readGroupId, stands, Timelines } from '#groups';
import { CurrentCaller, Endpoint, IsBoard, IsTime, IsTitle, IsZone, Normalise, Route } from '#http';
import type { Caller } from '#principal';
import { createSeason, DEFAULT_HALF_POINTS, times } from '../domain/season.js';
import { SEASON, SeasonRepository, seasonView } from '../season.repository.js';

const MOST_POINTS = 100;

function IsPoints(): PropertyDecorator {
  const validate = (points: unknown): boolean =>
    typeof points === 'number' && Number.isInteger(2 * points) && points >= 0 && points <= MOST_POINTS;
  return applyDecorators(
    ApiProperty({ minimum: 0, maximum: MOST_POINTS, multipleOf: 0.5 }),
    Normalise((text) => (/^\s*\d+([.,]\d+)?\s*$/.test(text) ? Number(text.replace(',', '.')) : text)),
    ValidateBy(
      { name: 'isPoints', validator: { validate } },
      { message: `$property must be a whole or half number from 0 to ${MOST_POINTS}` },
    ),
  );
}

@ApiSchema({ name: 'PointsRequest' })
class PointsBody {
  @IsPoints() win!: number;
  @IsPoints() draw!: number;
  @IsPoints() loss!: number;
}

@ApiSchema({ name: 'SeasonRequest' })
class SeasonBody {
  @IsTitle('Spring 2026') name!: string;
  @IsTime('When it begins.') from!: string;
  @IsTime('The first moment that is no longer in it.') to!: string;
  @IsZone() tz?: string;
  @IsOptional() @IsBoard('The only board that counts in it.') board?: string;

  @ApiProperty({ description: 'What each outcome is worth in its table. 3, 1 and 0 by default.' })
  @IsOptional()
  @IsObject({ message: `$property must be an object like ${JSON.stringify(DEFAULT_POINTS)}` })
  // The validator would list the faults of every item before it refused a list.
  @Transform(({ value }: { value: unknown }) => (Array.isArray(value) ? [] : value))
  @ValidateNested()
  @Type(() => PointsBody)
  points?: PointsBody;

  @IsGroup('The id of the group whose members it ranks.') group?: string;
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
    private readonly timelines: Timelines,
  ) {}

  async execute({ caller, request }: CreateSeason): Promise<Season> {
    const { name, from, to, tz = 'UTC', board = null, points = DEFAULT_POINTS } = request;
    const [seasonId, terms] = [uuidv7(), { from, to, tz, board }];
    const halfPoints = times(points, 2);
    const group = request.group === undefined ? null : readGroupId(request.group);
    const isGroupGone = group !== null && !stands(await this.timelines.require(group, { evenDeleted: true }));
    const requiredEvents = group ? [{ stream: streamOf(GROUP, group), version: 1 }] : [];

    // The name stays out of the fingerprint, from which it could be guessed. So a retry is told the stored one.
    const { state } = await this.seasons.create(
      seasonId,
      { ...caller, text: name, requiredEvents },
      {
        command: 'CreateSeason',
        ...terms,
        ...(!isDeepStrictEqual(halfPoints, DEFAULT_HALF_POINTS) && { halfPoints }),
        ...(group && { group }),
      },
      () => {
        if (isGroupGone) throw new GroupNotFound();
        return createSeason({ seasonId, ...terms, halfPoints, group });
      },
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
    description:
      'It lasts 36,500 days at most. Points are whole or half, and a better outcome is worth no less. A retry is matched without the name.',
    access: 'organiser',
    status: 201,
    reply: { description: 'The season.', schema: 'Season' },
    problems: ['invalid-board', 'group-not-found', 'too-large', 'idempotency-key-reused'],
  })
  createSeason(@CurrentCaller() caller: Caller, @Body() body: SeasonBody): Promise<Season> {
    return this.commands.execute(new CreateSeason(caller, body));
  }
}
