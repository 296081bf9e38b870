import type { FieldError } from '#contract';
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

export function evolve(season: Season | undefined, event: SeasonEvent): Season {
  switch (event.type) {
    case 'SeasonCreated':
      return { ...event.data, isDeleted: false };
    case 'SeasonDeleted':
      return { ...(season as Season), isDeleted: true };
  }
}

export function createSeason({ seasonId, from, to, tz, board }: SeasonTerms): SeasonEvent[] {
  if (to <= from || Date.parse(to) - Date.parse(from) > LONGEST_MS) throw new InvalidPeriod();
  if (board) {
    const [columns = 0, rows = 0, connect = 0] = board.split('x').map(Number);
    requirePlayable({ columns, rows, connect });
  }
  return [{ type: 'SeasonCreated', data: { seasonId, from, to, tz, board } }];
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
