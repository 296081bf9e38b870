import type { Game, GameEvent } from '#client';
import { cache, refreshSoon } from '../state/cache.js';
import { useStream } from '../state/streams.js';
import { type Answer, type Read, remember, useRead } from '../state/use-read.js';

/** How often a tab with no stream asks for a game that is not over. */
const POLL_MS = 1500;

export interface Known {
  readonly game: Game;
  /** By `performance.now()`. Clocks are counted from here, since this device's time may not be the server's. */
  readonly since: number;
  readonly event?: GameEvent | null;
}

/** A game as its stream has it, or as a reply or a read does if that comes first. */
export function useGame(id: string): Read<Known> {
  const isFollowed = useStream(id, {
    watch: (client, options) => client.watchGame(id, options),
    // An opening stands even if it is older: the store may have been restored.
    onUpdate: ({ game, event }) =>
      event
        ? noteGame(game, event)
        : remember(['game', id], { ...knownGame(id), game, since: performance.now() }),
    // No event tells of an outage, for which the clock was not charged.
    onConnect: () => knownGame(id)?.game.clock && refreshSoon('game', id),
  });
  const read = useGameRead(id, isFollowed);
  return isFollowed ? { ...read, eventsBehind: 0 } : read;
}

export function useGameRead(id: string, isFollowed: boolean): Read<Known> {
  const isPolled = !isFollowed && !knownGame(id)?.game.finishedAt;
  return useRead(['game', id], async (client) => latest(await client.game(id)), {
    everyMs: isPolled ? POLL_MS : undefined,
    inBackground: isPolled,
  });
}

export function noteGame(game: Game, event?: GameEvent | null): void {
  remember(['game', game.id], latest(game, event));
}

function knownGame(id: string): Known | undefined {
  return cache.getQueryData<Answer<Known>>(['game', id])?.value;
}

function latest(game: Game, event?: GameEvent | null): Known {
  const last = knownGame(game.id);
  if (!last || game.version > last.game.version) return { game, event, since: performance.now() };
  const isAsNew =
    game.version === last.game.version && (game.clock?.asOf ?? '') >= (last.game.clock?.asOf ?? '');
  const hasTicked = game.clock?.asOf !== last.game.clock?.asOf;
  return isAsNew
    ? { game, event: event ?? last.event, since: hasTicked ? performance.now() : last.since }
    : last;
}
