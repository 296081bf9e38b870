import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsOptional, IsString } from 'class-validator';
import { ID_PATTERN, RANKING_SORTS, type RankingSort } from '#contract';
import {
  FormatQuery,
  IsCursor,
  IsPlayer,
  IsTime,
  ListQuery,
  Normalise,
  NUMBER_CURSOR,
  PageQuery,
} from '#http';

const FROM = 'Only games that finished at or after this time.';
const TO = 'Only games that finished before this time.';

function readBoard(text: string): string | false {
  const sizes = text.split(/[x×]/i).map((size) => size.trim());
  return sizes.length === 3 && sizes.every((size) => /^\d{1,3}$/.test(size)) && sizes.map(Number).join('x');
}

function IsBoard(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description: 'Only games on this board: columns x rows x connect, like `7x6x4`.' }),
    Normalise(readBoard),
    IsString({ message: '$property must be columns, rows and the line that wins, like 7x6x4' }),
  );
}

export class RankingQuery extends ListQuery {
  @ApiProperty({ description: 'The figure to rank by.', default: 'points' })
  @IsOptional()
  @IsIn(RANKING_SORTS)
  sort?: RankingSort;

  @IsOptional() @IsBoard() board?: string;
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;

  @IsOptional()
  @IsPlayer('The page that has this player (id or name) in its middle. Empty if they are not ranked.')
  around?: string;

  @IsCursor(new RegExp(`^(${RANKING_SORTS.join('|')})_\\d{1,14}_${ID_PATTERN}$`))
  cursor?: string;
}

export class RatingListQuery extends PageQuery {
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

export class ReportQuery extends FormatQuery {
  @IsOptional() @IsBoard() board?: string;
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;
}
