import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import {
  type AuditEntry,
  type Cell,
  type ChangedGame,
  type Clock,
  type Color,
  COMPUTER_LEVELS,
  type ComputerLevel,
  type Game,
  GAME_STATUSES,
  type GameEvent,
  type GameResult,
  type GameStatus,
  type GameUpdate,
  type PlayerRef,
  RESULT_REASONS,
} from '#contract';
import { PageOf } from '#http';
import { PlayerRefDto } from '#players';
import { COLORS } from '#rules';

const COLOR_OR_NULL = { type: String, enum: [...COLORS, null], nullable: true };
const ID_OR_NULL = { type: String, format: 'uuid', nullable: true };

@ApiSchema({ name: 'Cell' })
class CellDto implements Cell {
  @ApiProperty({ type: 'integer', description: 'From 1 at the left.' }) column!: number;
  @ApiProperty({ type: 'integer', description: 'From 1 at the bottom.' }) row!: number;
}

@ApiSchema({ name: 'Result' })
class ResultDto implements GameResult {
  @ApiProperty({ ...COLOR_OR_NULL, description: '`null` in a draw.' })
  winner!: Color | null;

  @ApiProperty({ type: String, description: `May gain values: ${RESULT_REASONS.join(', ')}.` })
  reason!: GameResult['reason'];

  @ApiProperty({ type: [CellDto], description: 'Every winning cell, or none.' })
  line!: Cell[];
}

@ApiSchema({ name: 'Seats', description: 'An empty seat is `null`.' })
class SeatsDto {
  @ApiProperty({ type: PlayerRefDto, nullable: true }) red!: PlayerRef | null;
  @ApiProperty({ type: PlayerRefDto, nullable: true }) green!: PlayerRef | null;
}

@ApiSchema({ name: 'TimeLeft' })
class TimeLeftDto {
  @ApiProperty({ type: 'integer' }) red!: number;
  @ApiProperty({ type: 'integer' }) green!: number;
}

@ApiSchema({ name: 'Clock' })
class ClockDto implements Clock {
  @ApiProperty({ type: 'integer' }) initialSeconds!: number;
  @ApiProperty({ type: 'integer' }) incrementSeconds!: number;
  @ApiProperty() remainingMs!: TimeLeftDto;
  @ApiProperty({ format: 'date-time', description: 'From then on, the time of the player to move runs.' })
  asOf!: string;
}

@ApiSchema({ name: 'Game' })
export class GameDto implements Game {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ type: 'integer', description: 'How many events it has.' }) version!: number;
  @ApiProperty({ enum: GAME_STATUSES }) status!: GameStatus;
  @ApiProperty({ type: 'integer' }) columns!: number;
  @ApiProperty({ type: 'integer' }) rows!: number;
  @ApiProperty({ type: 'integer', description: 'How many discs in a line win.' }) connect!: number;
  @ApiProperty() rated!: boolean;
  @ApiProperty({ description: 'Whether an admin has taken its result out of the rankings.' })
  voided!: boolean;
  @ApiProperty({ enum: COLORS, description: 'Who moves first: the creator, except in a rematch.' })
  first!: Color;
  @ApiProperty({ ...COLOR_OR_NULL, description: '`null` unless playing.' }) turn!: Color | null;
  @ApiProperty() players!: SeatsDto;
  @ApiProperty({ type: [String], description: 'Top row first: `R`, `G`, or `.` if free.' }) board!: string[];
  @ApiProperty({ type: 'array', items: { type: 'integer' }, description: 'Columns played.' })
  moves!: number[];
  @ApiProperty({ type: ResultDto, nullable: true }) result!: GameResult | null;
  @ApiProperty({ description: 'What happened last and what comes next, for a person.' }) message!: string;
  @ApiProperty({ type: PlayerRefDto, nullable: true }) invited!: PlayerRef | null;
  @ApiProperty({ ...COLOR_OR_NULL, description: 'Whose offer stands.' }) drawOffer!: Color | null;
  @ApiProperty({ type: ClockDto, nullable: true }) clock!: Clock | null;
  @ApiProperty({ type: String, enum: [...COMPUTER_LEVELS, null], nullable: true })
  computer!: ComputerLevel | null;
  @ApiProperty({ ...ID_OR_NULL, description: 'The game before.' }) rematchOf!: string | null;
  @ApiProperty({ ...ID_OR_NULL, description: 'The rematch that was last asked for.' }) rematchId!:
    string | null;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;

  @ApiProperty({
    type: String,
    format: 'date-time',
    nullable: true,
    description: 'When it ended or was cancelled.',
  })
  finishedAt!: string | null;
}

@ApiSchema({ name: 'Event' })
class EventDto implements GameEvent {
  @ApiProperty({ type: 'integer' }) version!: number;
  @ApiProperty({ example: 'DiscDropped', description: 'Ignore a type that you do not know.' }) type!: string;

  @ApiProperty({ type: 'object', additionalProperties: true, example: { color: 'red', column: 4, row: 1 } })
  data!: Record<string, unknown>;

  @ApiProperty({ format: 'date-time' }) at!: string;
  @ApiProperty({ description: 'The event, for a person.' }) message!: string;
}

@ApiSchema({ name: 'ChangedGame' })
export class ChangedGameDto extends GameDto implements ChangedGame {
  @ApiProperty({ type: [EventDto], description: 'The events that the command caused.' })
  events!: GameEvent[];
}

@ApiSchema({ name: 'GameUpdate' })
export class GameUpdateDto implements GameUpdate {
  @ApiProperty({ type: EventDto, nullable: true, description: '`null` when the stream opens.' })
  event!: GameEvent | null;

  @ApiProperty({ type: GameDto, description: 'As of that event.' }) game!: Game;
}

@ApiSchema({ name: 'GamePage' })
export class GamePageDto extends PageOf(GameDto) {}

@ApiSchema({ name: 'EventPage' })
export class EventPageDto extends PageOf(EventDto) {}

@ApiSchema({ name: 'AuditEntry' })
class AuditEntryDto extends EventDto implements AuditEntry {
  @ApiProperty({ type: 'integer', description: 'In the log.' }) position!: number;
  @ApiProperty({ type: String, nullable: true, description: 'A player’s id, `admin` or `system`.' }) actor!:
    string | null;
  @ApiProperty({ type: String, nullable: true, description: 'The player’s name today.' }) actorName!:
    string | null;
  @ApiProperty({ type: String, nullable: true, description: 'Its `X-Request-Id`.' }) requestId!:
    string | null;
  @ApiProperty({ type: 'integer', nullable: true, description: 'Since the previous event.' }) thinkingMs!:
    number | null;
  @ApiProperty({ type: [String], nullable: true, description: 'After the event, if that can be replayed.' })
  board!: string[] | null;
}

@ApiSchema({ name: 'AuditPage' })
export class AuditPageDto extends PageOf(AuditEntryDto) {}
