import type { FieldError } from '#contract';
import type { Principal } from '#principal';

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

class EmptySeason extends Error {
  readonly code = 'invalid-request';
  override readonly message = 'to must be later than from.';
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
  if (to <= from) throw new EmptySeason();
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
