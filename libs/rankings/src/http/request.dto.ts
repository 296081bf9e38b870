import { isString } from 'class-validator';
import {
  ID_PATTERN,
  type PageRequest,
  type Period,
  RANKING_SORTS,
  type RankingRequest,
  type RankingSort,
  type ResultFilter,
} from '#contract';
import {
  ChoiceField,
  CursorField,
  Field,
  FormatQuery,
  ifText,
  ListQuery,
  NUMBER_CURSOR,
  PageQuery,
  PlayerField,
  TimeField,
} from '#http';

const FROM = TimeField({ description: 'Only games that finished at or after this time.' });
const TO = TimeField({ description: 'Only games that finished before this time.' });

function readBoard(text: string): string | false {
  const sizes = text.split(/[x×]/i).map((size) => size.trim());
  return sizes.length === 3 && sizes.every((size) => /^\d{1,3}$/.test(size)) && sizes.map(Number).join('x');
}

const BOARD = Field(
  {
    forgive: ifText(readBoard),
    fits: isString,
    expected: 'columns, rows and the line that wins, like 7x6x4',
    schema: { type: 'string' },
  },
  { description: 'Only games on this board: columns x rows x connect, like `7x6x4`.' },
);

export class RankingQuery extends ListQuery implements RankingRequest {
  @ChoiceField(RANKING_SORTS, { description: 'The figure to rank by.', default: 'points' })
  sort?: RankingSort;

  @BOARD board?: string;
  @FROM from?: string;
  @TO to?: string;

  @PlayerField({
    description: 'The page that has this player (id or name) in its middle. Empty if they are not ranked.',
  })
  around?: string;

  @CursorField(new RegExp(`^(${RANKING_SORTS.join('|')})_\\d{1,14}_${ID_PATTERN}$`))
  cursor?: string;
}

export class RatingListQuery extends PageQuery implements Period, PageRequest {
  @FROM from?: string;
  @TO to?: string;

  @CursorField(NUMBER_CURSOR)
  cursor?: string;
}

export class ReportQuery extends FormatQuery implements ResultFilter {
  @BOARD board?: string;
  @FROM from?: string;
  @TO to?: string;
}
