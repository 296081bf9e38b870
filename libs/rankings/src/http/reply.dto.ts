import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import {
  type Figures,
  type GameCounts,
  type HeadToHead,
  type Outcome,
  OUTCOMES,
  type PlayerStats,
  type Ranking,
  type RatingChange,
  type Report,
  type Standing,
  type Tally,
} from '#contract';
import { PageOf } from '#http';
import { PlayerRefDto } from '#players';

const COUNT = { type: 'integer' } as const;
const LAST_PLAYED = { type: String, format: 'date-time', nullable: true };
const MEAN_LENGTH = { type: Number, nullable: true, description: 'In discs. `null` with no games.' };

@ApiSchema({ name: 'Tally' })
class TallyDto implements Tally {
  @ApiProperty(COUNT) played!: number;
  @ApiProperty(COUNT) wins!: number;
  @ApiProperty(COUNT) draws!: number;
  @ApiProperty(COUNT) losses!: number;
}

class FiguresDto extends TallyDto implements Figures {
  @ApiProperty() player!: PlayerRefDto;
  @ApiProperty({ ...COUNT, description: '3 for a win, 1 for a draw.' }) points!: number;
  @ApiProperty({ description: 'From 0 to 1.' }) winRate!: number;
  @ApiProperty({ ...COUNT, description: 'The current run of wins.' }) streak!: number;
  @ApiProperty(COUNT) bestStreak!: number;
  @ApiProperty({ description: 'Glicko-2, to 0.1. Always the current one, whatever the filter.' })
  rating!: number;
  @ApiProperty() ratingDeviation!: number;
  @ApiProperty({ description: 'While the deviation is over 110.' }) provisional!: boolean;
}

@ApiSchema({ name: 'Standing' })
class StandingDto extends FiguresDto implements Standing {
  @ApiProperty({ ...COUNT, description: 'Equal figures share a rank: 1, 1, 1, 4.' }) rank!: number;
}

@ApiSchema({ name: 'Ranking' })
export class RankingDto extends PageOf(StandingDto) implements Ranking {
  @ApiProperty({ ...COUNT, description: 'How many players are ranked, on all pages.' }) total!: number;
}

@ApiSchema({ name: 'PlayerStats' })
export class PlayerStatsDto extends FiguresDto implements PlayerStats {
  @ApiProperty({ ...COUNT, nullable: true, description: 'By points. `null` with no games.' }) rank!:
    number | null;
  @ApiProperty() asFirst!: TallyDto;
  @ApiProperty() asSecond!: TallyDto;
  @ApiProperty(MEAN_LENGTH) meanLength!: number | null;
  @ApiProperty(LAST_PLAYED) lastPlayedAt!: string | null;
}

@ApiSchema({ name: 'RatingChange' })
class RatingChangeDto implements RatingChange {
  @ApiProperty({ format: 'uuid' }) gameId!: string;
  @ApiProperty({ format: 'date-time' }) at!: string;
  @ApiProperty() opponent!: PlayerRefDto;
  @ApiProperty({ enum: OUTCOMES }) outcome!: Outcome;
  @ApiProperty({ description: 'After the game.' }) rating!: number;
  @ApiProperty() ratingDeviation!: number;
}

@ApiSchema({ name: 'RatingPage' })
export class RatingPageDto extends PageOf(RatingChangeDto) {}

@ApiSchema({ name: 'HeadToHead', description: 'From the side of `player`.' })
export class HeadToHeadDto extends TallyDto implements HeadToHead {
  @ApiProperty() player!: PlayerRefDto;
  @ApiProperty() opponent!: PlayerRefDto;
  @ApiProperty(LAST_PLAYED) lastPlayedAt!: string | null;
}

class GameCountsDto implements GameCounts {
  @ApiProperty(COUNT) games!: number;
  @ApiProperty(COUNT) firstPlayerWins!: number;
  @ApiProperty(COUNT) secondPlayerWins!: number;
  @ApiProperty(COUNT) draws!: number;
  @ApiProperty(MEAN_LENGTH) meanLength!: number | null;
}

@ApiSchema({ name: 'Day' })
class DayDto extends GameCountsDto {
  @ApiProperty({ format: 'date', description: 'In UTC.' }) date!: string;
  @ApiProperty(COUNT) activePlayers!: number;
}

@ApiSchema({ name: 'Opening' })
class OpeningDto extends GameCountsDto {
  @ApiProperty({ ...COUNT, description: 'Of the first disc.' }) column!: number;
}

@ApiSchema({ name: 'Report' })
export class ReportDto implements Report {
  @ApiProperty({ type: [DayDto] }) days!: DayDto[];
  @ApiProperty({ type: [OpeningDto] }) openings!: OpeningDto[];
}
