import { Injectable } from '@nestjs/common';
import { readId, type Season as SeasonView } from '#contract';
import { type Aggregate, EventStore, Repository } from '#event-store';
import { GROUP } from '#groups';
import {
  decideAgain,
  DEFAULT_HALF_POINTS,
  evolve,
  type Season,
  type SeasonEvent,
  SeasonNotFound,
  type SeasonTerms,
  times,
} from './domain/season.js';

/** Its name is the text of its first event. */
export const SEASON: Aggregate<Season, SeasonEvent> = {
  category: 'season',
  schemas: {
    // Version 2 added `halfPoints` and `group`.
    SeasonCreated: {
      upcasters: [(data) => ({ ...(data as object), halfPoints: DEFAULT_HALF_POINTS, group: null })],
    },
    SeasonDeleted: {},
  },
  evolve,

  async decideAgain(season, event, { by, stateOf }) {
    const group = event.type === 'SeasonCreated' && event.data.group;
    if (group && !(await stateOf(GROUP, group))) throw new Error(`There is no group ${group}.`);
    return decideAgain(season, event, by);
  },
};

@Injectable()
export class SeasonRepository extends Repository<Season, SeasonEvent> {
  constructor(store: EventStore) {
    super(SEASON, store);
  }

  async require(id: string): Promise<Omit<SeasonView, 'name'>> {
    const { state } = await this.load(readSeasonId(id));
    if (!state || state.isDeleted) throw new SeasonNotFound();
    return termsView(state);
  }
}

export function readSeasonId(text: string): string {
  const id = readId(text);
  if (!id) throw new SeasonNotFound();
  return id;
}

export function seasonView(season: SeasonTerms, name: string): SeasonView {
  const { id, ...terms } = termsView(season);
  return { id, name, ...terms };
}

function termsView({
  seasonId: id,
  from,
  to,
  tz,
  board,
  halfPoints,
  group,
}: SeasonTerms): Omit<SeasonView, 'name'> {
  return { id, from, to, tz, board, points: times(halfPoints, 0.5), group };
}
