import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type Logged, type Projection, Projections } from '#event-store';
import { GAME, type GameDrawn, gameIdOf, type GameUnvoided, type GameVoided, type GameWon } from '#games';
import { PLAYER } from '#players';
import { opponentOf } from '#rules';
import type { Fact } from '../fold/history.js';

interface AccountChanged {
  readonly type: 'PlayerMerged' | 'PlayerUnmerged' | 'PlayerSuspended' | 'PlayerReinstated' | 'PlayerErased';
  readonly data: { readonly playerId: string; readonly into?: string };
}

type Ending = (GameWon | GameDrawn) & { readonly data: { readonly corrects?: string } };

type RankingEvent = Ending | GameVoided | GameUnvoided | AccountChanged;

export const KINDS = {
  GameWon: 'result',
  GameDrawn: 'result',
  GameVoided: 'void',
  GameUnvoided: 'unvoid',
  PlayerMerged: 'merge',
  PlayerUnmerged: 'unmerge',
  PlayerSuspended: 'suspend',
  PlayerReinstated: 'reinstate',
  PlayerErased: 'erase',
} as const satisfies Record<RankingEvent['type'], Fact['kind']>;

export const RANKINGS_VERSION = 3;

// By the game first: left to choose, the planner may read a whole new generation, which it takes for empty.
const RESULTS_OF = `
  SELECT game_id AS "gameId", position, place
    FROM (SELECT * FROM ranking_rows WHERE game_id = ANY ($2) OFFSET 0) AS found WHERE generation = $1`;

const INSERT = 'INSERT INTO ranking_rows SELECT * FROM json_populate_recordset(NULL::ranking_rows, $1)';

interface Result {
  readonly position: number;
  readonly place: number;
}

/** A row for each fact that a ranking depends on, and no figure. So a correction is one more row, like any result. */
@Injectable()
export class RankingsProjection implements Projection<RankingEvent> {
  readonly name = 'rankings';
  readonly version = RANKINGS_VERSION;
  readonly reads = { categories: [GAME.category, PLAYER.category], types: Object.keys(KINDS) };
  readonly tables = { ranking_rows: ['position'] };
  /** Set by `SqlViews`, which follow these rows. */
  followers?: Projection['followers'];

  constructor(projections: Projections) {
    projections.register(this);
  }

  async apply(
    events: readonly Logged<RankingEvent>[],
    generation: number,
    transaction: EntityManager,
  ): Promise<void> {
    const named = events.flatMap((event) => gameNamedBy(event) ?? []);
    const found =
      named.length > 0
        ? await transaction.query<(Result & { gameId: string })[]>(RESULTS_OF, [generation, named])
        : [];
    const results = new Map<string | undefined, Result>(found.map((result) => [result.gameId, result]));

    const rows = events.flatMap((event) => {
      const { position, at, type } = event;
      const columns = columnsOf(event, results);
      return columns ? { generation, position, at, kind: KINDS[type], ...columns } : [];
    });
    if (rows.length > 0) await transaction.query(INSERT, [JSON.stringify(rows)]);
  }
}

/** The earlier game that it voids, or corrects. */
function gameNamedBy({ type, stream, data }: Logged<RankingEvent>): string | undefined {
  if (type === 'GameVoided' || type === 'GameUnvoided') return gameIdOf(stream);
  return 'corrects' in data ? data.corrects : undefined;
}

function columnsOf(
  event: Logged<RankingEvent>,
  results: Map<string | undefined, Result>,
): object | undefined {
  const named = results.get(gameNamedBy(event));
  if (event.type === 'GameVoided' || event.type === 'GameUnvoided')
    return named && { result: named.position };
  if (event.type !== 'GameWon' && event.type !== 'GameDrawn')
    return { player_id: event.data.playerId, other_id: event.data.into };

  const { position, at, stream, type, data } = event;
  // An unrated record is kept only for its place, which a correction of it takes.
  if (!data.rated && !data.playedAt) return undefined;
  const place = named?.place ?? position;
  results.set(gameIdOf(stream), { position, place });
  return {
    kind: data.rated ? 'result' : 'unrated',
    game_id: gameIdOf(stream),
    played_at: data.playedAt ?? at,
    place,
    result: named?.position,
    player_id: data.players[data.first],
    other_id: data.players[opponentOf(data.first)],
    outcome: type === 'GameDrawn' ? 'draw' : data.winner === data.first ? 'win' : 'loss',
    board: `${data.columns}x${data.rows}x${data.connect}`,
    moves: data.playedAt && data.moveCount === 0 ? null : data.moveCount,
    opening: data.opening,
    reason: data.reason,
    bots: data.bots && true,
  };
}
