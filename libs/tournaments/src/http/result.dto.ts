import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import { IsBoolean, IsIn, isObject, IsOptional, ValidateNested } from 'class-validator';
import { RECORDED_WINNERS, type RecordedWinner } from '#contract';
import { IsMoves } from '#games';
import { fieldsOf, InvalidRequest, IsList, IsNote } from '#http';
import type { GivenResult } from '../domain/set-result.js';

const MOST_GAMES = 30;

const SCORES = { first: [1, 0], draw: [0.5, 0.5], second: [0, 1] } as const;

@ApiSchema({ name: 'ResultGameRequest' })
export class GameBody {
  @ApiProperty({ description: 'The pairing’s `first` or `second`, whoever began this game.' })
  @IsIn(RECORDED_WINNERS)
  winner!: RecordedWinner;

  @IsOptional()
  @IsMoves('The pairing’s `first` begins its first game, and then they take turns.')
  moves?: number[];
}
// A route completes the fields of its own DTO, and cannot see those of a list's items.
fieldsOf(GameBody);

@ApiSchema({ name: 'ResultRequest' })
export class ResultBody {
  @IsOptional()
  @IsList({
    description: 'The points of the pairing’s first player and of its second, over all of its games.',
    items: { type: 'number' },
    least: 2,
    most: 2,
    noun: 'numbers, like [1, 0] or [0.5, 0.5]',
    fits: Number.isFinite,
    normalise: (text) => (/^\s*\d+(\.\d+)?\s*$/.test(text) ? Number(text) : text),
  })
  score?: [number, number];

  @IsOptional()
  @IsList({
    description: 'In place of `score`: all of its games so far. The pairing stays open if it needs more.',
    items: { $ref: '#/components/schemas/ResultGameRequest' },
    least: 0,
    most: MOST_GAMES,
    noun: 'games, like [{"winner": "first"}, {"winner": "draw"}]',
    fits: isObject,
  })
  // The validator would list the faults of every item before it refused a list.
  @Transform(({ value }: { value: unknown }) =>
    Array.isArray(value) && (value.length > MOST_GAMES || value.some(Array.isArray)) ? false : value,
  )
  @ValidateNested()
  @Type(() => GameBody)
  games?: GameBody[];

  @ApiProperty({ description: 'With `score`: whoever has 0 stayed away.' })
  @IsBoolean()
  forfeit = false;

  @ApiProperty({ description: 'Lets a knockout’s correction undo played results of later rounds.' })
  @IsBoolean()
  cascade = false;

  @ApiProperty({
    description:
      'With `countResults`: says that its games are others than any of these two that was recorded by hand.',
  })
  @IsBoolean()
  recordAnyway = false;

  @IsNote() note?: string;

  result(): GivenResult {
    const { score, games, forfeit, cascade } = this;
    if (score && games) throw InvalidRequest.of('games', 'cannot be given with score');
    if (score) return { score, forfeit, cascade };
    if (!games)
      throw InvalidRequest.of('score', 'or games is required, like [1, 0] or [{"winner": "first"}]');
    if (forfeit)
      throw InvalidRequest.of('forfeit', 'goes with score, since games are those that were played');
    return {
      games: games.map(({ winner, moves }) => ({ score: SCORES[winner], forfeit, ...(moves && { moves }) })),
      cascade,
    };
  }
}
