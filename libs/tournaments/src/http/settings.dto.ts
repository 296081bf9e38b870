import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsInt, IsOptional, Max, Min } from 'class-validator';
import {
  MAX_GAMES_PER_PAIRING,
  MAX_SWISS_ROUNDS,
  TOURNAMENT_FORMATS,
  type TournamentFormat,
  type TournamentTerms,
} from '#contract';
import { ClockBody, IsClock, TermsBody } from '#games';
import { IsNullable, IsTitle } from '#http';

const DAY = 86_400;

const described = (description: string, ...rules: PropertyDecorator[]): PropertyDecorator =>
  applyDecorators(ApiProperty({ description }), ...rules);

const IsRounds = described(
  'Only for a Swiss. By default as many as a knockout of its players would have.',
  IsInt(),
  Min(1),
  Max(MAX_SWISS_ROUNDS),
);
const IsGamesPerPairing = described(
  '1, or an even number, of which each player begins half.',
  IsInt(),
  Min(1),
  Max(MAX_GAMES_PER_PAIRING),
);
const IsEntry = described(
  'With `organiser`, players cannot enter by themselves.',
  IsIn(['open', 'organiser']),
);
const IsVenue = described(
  'At `board`, no games are started, and the organiser sets each result.',
  IsIn(['online', 'board']),
);
const IsAdvance = described(
  'With `manual`, the organiser asks for each round after the first.',
  IsIn(['auto', 'manual']),
);
const IsShowUp = described(
  'A player who drops no first disc within this time forfeits the game.',
  IsInt(),
  Min(1),
  Max(30 * DAY),
);
const IsBreak = described('The pause before an online round’s games begin.', IsInt(), Min(0), Max(30 * DAY));
const IsCountResults = described(
  'At real boards: each played game that is set is also recorded, for the ranking.',
  IsBoolean(),
);
const IsOpenings = described(
  'With `balanced`, each two games of a pairing begin from one drawn position, with the sides exchanged. Only online, on 7x6x4, and with an even `gamesPerPairing`.',
  IsIn(['none', 'balanced']),
);

@ApiSchema({ name: 'TournamentRequest' })
export class TournamentBody extends TermsBody {
  @IsTitle('Spring Open') name!: string;
  @IsIn(TOURNAMENT_FORMATS) format!: TournamentFormat;
  @IsOptional() @IsRounds rounds?: number;
  @IsGamesPerPairing gamesPerPairing = 1;
  @IsEntry entry: TournamentTerms['entry'] = 'open';
  @IsVenue venue: TournamentTerms['venue'] = 'online';
  @IsAdvance advance: TournamentTerms['advance'] = 'auto';
  @IsShowUp showUpSeconds = 300;
  @IsBreak breakSeconds = 0;
  @IsCountResults countResults = false;
  @IsOpenings openings: TournamentTerms['openings'] = 'none';
}

/** The same with no defaults: what is left out stays as it is. */
@ApiSchema({ name: 'TournamentChangesRequest' })
export class TournamentChangesBody {
  @IsOptional() @IsTitle('Spring Open') name?: string;
  @IsOptional() @IsIn(TOURNAMENT_FORMATS) format?: TournamentFormat;
  @IsOptional() @IsRounds @IsNullable() rounds?: number;
  @IsOptional() @IsGamesPerPairing gamesPerPairing?: number;
  @IsOptional() @IsInt() columns?: number;
  @IsOptional() @IsInt() rows?: number;
  @IsOptional() @IsInt() connect?: number;
  @IsOptional() @IsBoolean() rated?: boolean;
  @IsClock() @IsNullable() clock?: ClockBody;
  @IsOptional() @IsEntry entry?: TournamentTerms['entry'];
  @IsOptional() @IsVenue venue?: TournamentTerms['venue'];
  @IsOptional() @IsAdvance advance?: TournamentTerms['advance'];
  @IsOptional() @IsShowUp showUpSeconds?: number;
  @IsOptional() @IsBreak breakSeconds?: number;
  @IsOptional() @IsCountResults countResults?: boolean;
  @IsOptional() @IsOpenings openings?: TournamentTerms['openings'];
}
