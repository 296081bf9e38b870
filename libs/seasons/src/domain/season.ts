import { DEFAULT_POINTS, type FieldError, type Points } from '#contract';
import type { Principal } from '#principal';
import { requirePlayable } from '#rules';

/** So that a report can cover any season. */
const LONGEST_MS = 36_500 * 86_400_000;

/** `from` and `to` are ISO times, and `to` is left out of the season. */
export interface SeasonTerms {
  readonly seasonId: string;
  readonly from: string;
  readonly to: string;
  readonly tz: string;
  readonly board: string | null;
  /** Twice the points, since an event holds only integers. */
  readonly halfPoints: Points;
  readonly group: string | null;
}

export type SeasonEvent =
  | { readonly type: 'SeasonCreated'; readonly data: SeasonTerms }
  | { readonly type: 'SeasonDeleted'; readonly data: object };

export interface Season extends SeasonTerms {
  readonly isDeleted: boolean;
}

export class SeasonNotFound extends Error {
  readonly code = 'season-not-found';
  override readonly message = 'There is no season with that id. GET /v1/seasons lists them.';
}

class InvalidPeriod extends Error {
  readonly code = 'invalid-request';
  override readonly message = 'to must be later than from, by 36,500 days at most.';
  readonly errors: FieldError[] = [{ field: 'to', message: this.message }];
}

class InvalidPoints extends Error {
  readonly code = 'invalid-request';
  override readonly message = 'points must give a win no less than a draw, and a draw no less than a loss.';
  readonly errors: FieldError[] = [{ field: 'points', message: this.message }];
}

export const DEFAULT_HALF_POINTS = times(DEFAULT_POINTS, 2);

export function times({ win, draw, loss }: Points, factor: number): Points {
  return { win: win * factor, draw: draw * factor, loss: loss * factor };
}

export function evolve(season: Season | undefined, event: SeasonEvent): Season {
  switch (event.type) {
    case 'SeasonCreated':
      return { ...event.data, isDeleted: false };
    case 'SeasonDeleted':
      return { ...(season as Season), isDeleted: true };
  }
}

export function createSeason({
  seasonId,
  from,
  to,
  tz,
  board,
  halfPoints,
  group,
}: SeasonTerms): SeasonEvent[] {
  if (to <= from || Date.parse(to) - Date.parse(from) > LONGEST_MS) throw new InvalidPeriod();
  if (halfPoints.win < halfPoints.draw || halfPoints.draw < halfPoints.loss) throw new InvalidPoints();
  if (board) {
    const [columns = 0, rows = 0, connect = 0] = board.split('x').map(Number);
    requirePlayable({ columns, rows, connect });
  }
  return [{ type: 'SeasonCreated', data: { seasonId, from, to, tz, board, halfPoints, group } }];
}

export function deleteSeason(season: Season | undefined): SeasonEvent[] {
  if (!season) throw new SeasonNotFound();
  return season.isDeleted ? [] : [{ type: 'SeasonDeleted', data: {} }];
}

export function decideAgain(season: Season | undefined, event: SeasonEvent, by: Principal): SeasonEvent[] {
  if (by.kind !== 'admin') return [];
  if (event.type === 'SeasonDeleted') return deleteSeason(season);
  return season ? [] : createSeason(event.data);
}
