import { ApiParam, ApiSchema } from '@nestjs/swagger';
import {
  type ClockRequest,
  type Color,
  COMPUTER_LEVELS,
  type ComputerLevel,
  type CreateGameRequest,
  DRAW_ACTIONS,
  type DrawAction,
  type DrawRequest,
  GAME_STATUSES,
  type GameCommandRequest,
  type GameListRequest,
  type GameStatus,
  type MoveRequest,
  type PageRequest,
  type QuickMatchRequest,
  type ReplayRequest,
  VOID_REASONS,
  type VoidReason,
  type VoidRequest,
} from '#contract';
import {
  BooleanField,
  ChoiceField,
  CursorField,
  FormatQuery,
  IntegerField,
  ListQuery,
  NUMBER_AND_ID_CURSOR,
  NUMBER_CURSOR,
  ObjectField,
  PageQuery,
  PlayerField,
  TimeField,
} from '#http';
import { CLASSIC, COLORS, defaultConnect } from '#rules';
import type { Terms } from '../domain/events.js';

export const GAME_ID = ApiParam({ name: 'id', description: 'The id of the game.' });

const DAY = 86_400;

@ApiSchema({ name: 'ClockRequest' })
class ClockBody implements ClockRequest {
  @IntegerField({
    description: 'For each player, for the whole game.',
    required: true,
    minimum: 1,
    maximum: 30 * DAY,
  })
  initialSeconds!: number;

  @IntegerField({ description: 'Added after each of their moves.', default: 0, minimum: 0, maximum: DAY })
  incrementSeconds = 0;
}

@ApiSchema({ name: 'QuickMatchRequest' })
export class TermsBody implements QuickMatchRequest {
  @IntegerField({
    description: 'From 1 to 100, unless the server sets another limit.',
    default: CLASSIC.columns,
  })
  columns: number = CLASSIC.columns;

  @IntegerField({
    description: 'From 1 to 100, unless the server sets another limit.',
    default: CLASSIC.rows,
  })
  rows: number = CLASSIC.rows;

  @IntegerField({
    description: 'The line that wins: from 2 to the longer side. By default 4, or that side if less.',
    example: 4,
  })
  connect?: number;

  @BooleanField({ description: 'Whether the result counts in the rankings.', default: true })
  rated = true;

  @ObjectField(ClockBody, {
    description: 'Without one, only a game that is abandoned is lost on time.',
    example: { initialSeconds: 180, incrementSeconds: 2 },
  })
  clock?: ClockBody;

  terms(): Terms {
    const { columns, rows, connect = defaultConnect(columns, rows), rated, clock } = this;
    return { columns, rows, connect, rated, clock: clock && Object.assign({}, clock) };
  }
}

@ApiSchema({ name: 'CreateGameRequest' })
export class CreateGameBody extends TermsBody implements CreateGameRequest {
  @ChoiceField(COLORS, { description: 'The colour of the creator, who moves first.', default: 'red' })
  color: Color = 'red';

  @PlayerField({ description: 'Reserves the other seat for the player with this id or name.' })
  opponent?: string;

  @ChoiceField(COMPUTER_LEVELS, {
    description: 'The computer takes the other seat at once. The game is unrated.',
  })
  computer?: ComputerLevel;
}

@ApiSchema({ name: 'GameCommandRequest' })
export class GameCommandBody implements GameCommandRequest {
  @IntegerField({ description: 'Refuses the command unless the game is at this version.', minimum: 0 })
  expectedVersion?: number;
}

@ApiSchema({ name: 'MoveRequest' })
export class MoveBody extends GameCommandBody implements MoveRequest {
  @IntegerField({ description: 'Counted from 1 at the left.', required: true, example: 4 })
  column!: number;
}

@ApiSchema({ name: 'DrawRequest' })
export class DrawBody extends GameCommandBody implements DrawRequest {
  @ChoiceField(DRAW_ACTIONS, {
    description: 'Offering while the opponent’s offer stands accepts it.',
    required: true,
  })
  action!: DrawAction;
}

@ApiSchema({ name: 'VoidRequest' })
export class VoidBody extends GameCommandBody implements VoidRequest {
  @ChoiceField(VOID_REASONS, { description: 'A code, since the log holds no free text.', required: true })
  reason!: VoidReason;
}

export class GameListQuery extends ListQuery implements GameListRequest {
  @ChoiceField(GAME_STATUSES, { description: 'Only games in this state.' })
  status?: GameStatus;

  @PlayerField({ description: 'Only games in which this player (id or name) has a seat or an invitation.' })
  player?: string;

  @TimeField({ description: 'Only games created at or after this time.' })
  from?: string;

  @TimeField({ description: 'Only games created before this time.' })
  to?: string;

  @CursorField(NUMBER_AND_ID_CURSOR)
  cursor?: string;
}

export class EventListQuery extends PageQuery implements PageRequest {
  @CursorField(NUMBER_CURSOR)
  cursor?: string;
}

export class ReplayQuery extends FormatQuery implements ReplayRequest {
  @IntegerField({ description: 'After this many discs.', minimum: 0 })
  move?: number;

  @IntegerField({ description: 'After this many events.', minimum: 1 })
  version?: number;

  @TimeField({ description: 'At this instant.' })
  at?: string;
}

export class StreamQuery extends FormatQuery {
  @IntegerField({ description: 'Resumes after the message with this id.', minimum: 0 })
  after?: number;
}
