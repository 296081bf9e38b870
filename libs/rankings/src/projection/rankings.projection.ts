import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type Logged, type Projection, Projections } from '#event-store';
import { GAME, type GameDrawn, type GameUnvoided, type GameVoided, type GameWon } from '#games';
import { PLAYER } from '#players';
import { addResults, type FinalEvent } from './add-results.js';
import { applyVoids, type VoidEvent } from './apply-voids.js';
import { HistoryRows } from './history-rows.js';
import { StandingRows } from './standing-rows.js';

interface StatusChanged {
  readonly type: 'PlayerSuspended' | 'PlayerReinstated' | 'PlayerErased';
  readonly data: { readonly playerId: string };
}

type RankingEvent = GameWon | GameDrawn | GameVoided | GameUnvoided | StatusChanged;

const KINDS = {
  GameWon: 'result',
  GameDrawn: 'result',
  GameVoided: 'void',
  GameUnvoided: 'void',
  PlayerSuspended: 'status',
  PlayerReinstated: 'status',
  PlayerErased: 'status',
} as const satisfies Record<RankingEvent['type'], string>;

@Injectable()
export class RankingsProjection implements Projection<RankingEvent> {
  readonly name = 'rankings';
  readonly version = 2;
  readonly reads = { categories: [GAME.category, PLAYER.category], types: Object.keys(KINDS) };
  readonly tables = {
    result_rows: ['player_id', 'position'],
    standing_rows: ['player_id'],
    score_rows: ['sort', 'shift', 'bucket'],
    history_rows: ['board', 'player_id', 'position'],
    revision_rows: ['player_id', 'first_position'],
    day_rows: ['board', 'day'],
  };

  constructor(projections: Projections) {
    projections.register(this);
  }

  /** Neighbours of one kind are written together. A void reads two players' whole records, so it ends the batch. */
  async apply(
    events: readonly Logged<RankingEvent>[],
    generation: number,
    transaction: EntityManager,
  ): Promise<number | undefined> {
    const rest = events.filter(({ data }) => !('rated' in data) || data.rated);

    while (rest[0]) {
      const kind = KINDS[rest[0].type];
      const end = rest.findIndex(({ type }) => KINDS[type] !== kind);
      const alike = rest.splice(0, end < 0 ? rest.length : end);

      if (kind === 'void') return applyVoids(alike as VoidEvent[], generation, transaction);
      if (kind === 'result') await addResults(alike as FinalEvent[], generation, transaction);
      else await changeStatuses(alike as Logged<StatusChanged>[], generation, transaction);
    }
    return undefined;
  }
}

/** An erased player leaves every ranking, also those of the past. Their figures stay: an opponent may yet be rated against them. */
async function changeStatuses(
  events: readonly Logged<StatusChanged>[],
  generation: number,
  transaction: EntityManager,
): Promise<void> {
  const [standings, history] = [
    new StandingRows(generation, transaction),
    new HistoryRows(generation, transaction),
  ];
  await standings.load(events.map(({ data }) => data.playerId));

  for (const event of events) {
    const { playerId } = event.data;
    if (event.type === 'PlayerErased') standings.change(playerId, { erased: true });
    else
      history.addStanding(event, standings.change(playerId, { suspended: event.type === 'PlayerSuspended' }));
  }
  await standings.save();
  await history.save();
}
