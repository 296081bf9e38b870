import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import { IsBoolean, IsInt, IsObject, IsOptional, Max, Min, ValidateNested } from 'class-validator';
import { timeControlOf } from '#contract';
import { InvalidRequest, IsCursor, IsNote, NUMBER_CURSOR, PageQuery, ValidatedOnce } from '#http';
import { CLASSIC, defaultConnect } from '#rules';
import type { Terms, TimeControl } from '../domain/events.js';
import type { GameCaller } from '../game.repository.js';

const DAY = 86_400;
const CLOCK = { initialSeconds: 180, incrementSeconds: 2 };

@ApiSchema({ name: 'ClockRequest' })
export class ClockBody {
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

  @ApiProperty({
    description:
      'A player’s time never exceeds it. At least `initialSeconds`. With all three equal, it is a limit for each move.',
  })
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(30 * DAY)
  maxSeconds?: number;

  control(): TimeControl {
    if (Number(this.maxSeconds) < this.initialSeconds)
      throw InvalidRequest.of('clock.maxSeconds', 'must be at least initialSeconds');
    return timeControlOf(this);
  }
}

export class BoardBody {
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

  terms(): Terms {
    const { columns, rows, connect = defaultConnect(columns, rows), rated } = this;
    return { columns, rows, connect, rated };
  }
}

export function IsClock(): PropertyDecorator {
  return applyDecorators(
    Type(() => ClockBody),
    ValidateNested(),
    // The validator would list the faults of every item before it refused a list.
    Transform(({ value }: { value: unknown }) => (Array.isArray(value) ? [] : value)),
    IsObject({ message: `$property must be an object like ${JSON.stringify(CLOCK)}` }),
    IsOptional(),
    ApiProperty({
      description: 'Without one, only a game that is abandoned is lost on time.',
      example: CLOCK,
    }),
  );
}

export class TermsBody extends BoardBody {
  @IsClock() clock?: ClockBody;

  override terms(): Terms {
    return { ...super.terms(), clock: this.clock?.control() };
  }
}

@ValidatedOnce
@ApiSchema({ name: 'GameCommandRequest' })
export class GameCommandBody {
  @ApiProperty({ description: 'Refuses the command unless the game is at this version.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  expectedVersion?: number;

  on({ gameId, by, requestId, idempotencyKey }: GameCaller): GameCaller {
    return { gameId, by, requestId, idempotencyKey, expectedVersion: this.expectedVersion };
  }
}

@ApiSchema({ name: 'NotedGameCommandRequest' })
export class NotedGameCommandBody extends GameCommandBody {
  @IsNote() note?: string;

  override on(caller: GameCaller): GameCaller {
    return { ...super.on(caller), text: this.note };
  }
}

export class EventListQuery extends PageQuery {
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}
