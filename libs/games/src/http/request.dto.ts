import { ApiParam, ApiProperty, ApiSchema } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsBoolean, IsIn, IsInt, IsObject, IsOptional, Max, Min, ValidateNested } from 'class-validator';
import {
  type Color,
  COMPUTER_LEVELS,
  type ComputerLevel,
  DRAW_ACTIONS,
  type DrawAction,
  GAME_STATUSES,
  type GameStatus,
  VOID_REASONS,
  type VoidReason,
} from '#contract';
import {
  FormatQuery,
  IsCursor,
  IsPlayer,
  IsTime,
  ListQuery,
  NUMBER_AND_ID_CURSOR,
  NUMBER_CURSOR,
  PageQuery,
} from '#http';
import { CLASSIC, COLORS, defaultConnect } from '#rules';
import type { Terms } from '../domain/events.js';

export const GAME_ID = ApiParam({ name: 'id', description: 'The id of the game.' });

const DAY = 86_400;
const CLOCK = { initialSeconds: 180, incrementSeconds: 2 };

@ApiSchema({ name: 'ClockRequest' })
class ClockBody {
  @ApiProperty({ description: 'For each player, for the whole game.' })
  @IsInt()
  @Min(1)
  @Max(30 * DAY)
  initialSeconds!: number;

  @ApiProperty({ description: 'Added after each of their moves.' })
  @IsInt()
  @Min(0)
  @Max(DAY)
  incrementSeconds = 0;
}

@ApiSchema({ name: 'QuickMatchRequest' })
export class TermsBody {
  @ApiProperty({ description: 'From 1 to 100, unless the server sets another limit.' })
  @IsInt()
  columns = CLASSIC.columns;

  @ApiProperty({ description: 'From 1 to 100, unless the server sets another limit.' })
  @IsInt()
  rows = CLASSIC.rows;

  @ApiProperty({
    description: 'The line that wins: from 2 to the longer side. By default 4, or that side if less.',
    example: 4,
  })
  @IsOptional()
  @IsInt()
  connect?: number;

  @ApiProperty({ description: 'Whether the result counts in the rankings.' })
  @IsBoolean()
  rated = true;

  @ApiProperty({ description: 'Without one, only a game that is abandoned is lost on time.', example: CLOCK })
  @IsOptional()
  @IsObject({ message: `$property must be an object like ${JSON.stringify(CLOCK)}` })
  @ValidateNested()
  @Type(() => ClockBody)
  clock?: ClockBody;

  terms(): Terms {
    const { columns, rows, connect = defaultConnect(columns, rows), rated, clock } = this;
    return { columns, rows, connect, rated, clock: clock && Object.assign({}, clock) };
  }
}

@ApiSchema({ name: 'CreateGameRequest' })
export class CreateGameBody extends TermsBody {
  @ApiProperty({ description: 'The colour of the creator, who moves first.' })
  @IsIn(COLORS)
  color: Color = 'red';

  @IsOptional()
  @IsPlayer('Reserves the other seat for the player with this id or name.')
  opponent?: string;

  @ApiProperty({ description: 'The computer takes the other seat at once. The game is unrated.' })
  @IsOptional()
  @IsIn(COMPUTER_LEVELS)
  computer?: ComputerLevel;
}

@ApiSchema({ name: 'GameCommandRequest' })
export class GameCommandBody {
  @ApiProperty({ description: 'Refuses the command unless the game is at this version.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  expectedVersion?: number;
}

@ApiSchema({ name: 'MoveRequest' })
export class MoveBody extends GameCommandBody {
  @ApiProperty({ description: 'Counted from 1 at the left.', example: 4 })
  @IsInt()
  column!: number;
}

@ApiSchema({ name: 'DrawRequest' })
export class DrawBody extends GameCommandBody {
  @ApiProperty({ description: 'Offering while the opponent’s offer stands accepts it.' })
  @IsIn(DRAW_ACTIONS)
  action!: DrawAction;
}

@ApiSchema({ name: 'VoidRequest' })
export class VoidBody extends GameCommandBody {
  @ApiProperty({ description: 'A code, since the log holds no free text.' })
  @IsIn(VOID_REASONS)
  reason!: VoidReason;
}

export class GameListQuery extends ListQuery {
  @ApiProperty({ description: 'Only games in this state.' })
  @IsOptional()
  @IsIn(GAME_STATUSES)
  status?: GameStatus;

  @IsOptional()
  @IsPlayer('Only games in which this player (id or name) has a seat or an invitation.')
  player?: string;

  @IsOptional() @IsTime('Only games created at or after this time.') from?: string;
  @IsOptional() @IsTime('Only games created before this time.') to?: string;
  @IsCursor(NUMBER_AND_ID_CURSOR) cursor?: string;
}

export class EventListQuery extends PageQuery {
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

export class ReplayQuery extends FormatQuery {
  @ApiProperty({ description: 'After this many discs.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  move?: number;

  @ApiProperty({ description: 'After this many events.' })
  @IsOptional()
  @IsInt()
  @Min(1)
  version?: number;

  @IsOptional() @IsTime('At this instant.') at?: string;
}
