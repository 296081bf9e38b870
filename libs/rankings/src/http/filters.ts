import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsOptional, IsString } from 'class-validator';
import { PLAYER_KINDS, type Points } from '#contract';
import { InvalidRequest } from '#http';
import type { SeasonRepository } from '#seasons';
import type { Filter } from '../fold/game.js';

export const BOARD = 'Only games on this board.';
export const FROM = 'Only games that finished at or after this time.';
export const TO = 'Only games that finished before this time.';

interface Asked extends Filter {
  readonly season?: string;
  readonly group?: string;
  readonly tz?: string;
}

interface Resolved extends Omit<Asked, 'season'> {
  readonly seasonGroup?: string;
  readonly points?: Points;
}

export function IsPlayerKind(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description: 'Whose games count. Those of a bot against a person never do.',
      default: 'people',
    }),
    IsOptional(),
    IsIn(PLAYER_KINDS),
  );
}

export function IsSeason(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({
      description: 'The period, the board, the group and the points of the season with this id.',
    }),
    IsOptional(),
    IsString(),
  );
}

/** A period or a group narrows a season, and a zone overrides the season's. */
export async function filterOf(
  { season: id, players, board, from, to, tz, group }: Asked,
  seasons: SeasonRepository,
): Promise<Resolved> {
  if (id === undefined) return { players, board, from, to, tz, group };

  const season = await seasons.require(id);
  if (board && season.board && board !== season.board)
    throw InvalidRequest.of('board', `must be that of the season, ${season.board}`);
  return {
    players,
    board: season.board ?? board,
    from: from && from > season.from ? from : season.from,
    to: to && to < season.to ? to : season.to,
    tz: tz ?? season.tz,
    group,
    seasonGroup: season.group ?? undefined,
    points: season.points,
  };
}
