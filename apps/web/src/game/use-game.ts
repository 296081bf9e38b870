import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { ConnectionError, type Game, type GameEvent } from '#client';
import { runningClock } from '#contract';
import { cache, refreshSoon } from '../state/cache.js';
import { useLostNotice, useStream } from '../state/streams.js';
import { type Answer, type Read, remember, useRead } from '../state/use-read.js';
import { colorsHere } from './own-color.js';

/** How often a tab with no stream asks for a game that is not over. */
const POLL_MS = 1500;

/** How long a reply may be overdue before the clock is in doubt. */
const PATIENCE_MS = 3000;

export const LOW_MS = 10_000;

/** When the game that is shown was last out of reach, by `performance.now()`. */
const lostAt = signal(-Infinity);

function noteLoss(): void {
  lostAt.value = performance.now();
}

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
    onUpdate: ({ game, event }) => (event ? noteGame(game, event) : noteOpening(game)),
    // No event tells of an outage, for which the clock was not charged.
    onConnect: () => knownGame(id)?.game.clock && refreshSoon('game', id),
    onLost: noteLoss,
  });
  const read = useGameRead(id, isFollowed);
  useEffect(() => {
    if (read.error) noteLoss();
  }, [read.error]);
  useEffect(() => {
    // A stream may not notice, and a server nearby may still answer.
    function onOffline(): void {
      noteLoss();
      if (knownGame(id)?.game.clock) refreshSoon('game', id);
    }
    addEventListener('offline', onOffline);
    return () => removeEventListener('offline', onOffline);
  }, [id]);
  // An error above the board would move it under the player's finger.
  const isLost = read.value !== undefined && read.error instanceof ConnectionError;
  useLostNotice(isLost);
  return { ...read, ...(isFollowed && { eventsBehind: 0 }), ...(isLost && { error: undefined }) };
}

export function useGameRead(id: string, isFollowed: boolean): Read<Known> {
  const game = knownGame(id)?.game;
  const isPolled = !isFollowed && !game?.finishedAt;
  return useRead(['game', id], async (client) => latest(await client.game(id)), {
    everyMs: isPolled ? POLL_MS : (last) => (last ? clockCheckMs(last.game) : Infinity),
    inBackground: isPolled || (game && clockCheckMs(game) < Infinity),
  });
}

/** Whether the server has told the time since it was last out of reach, and is not overdue to tell it again. */
export function isClockSure({ game, since }: Known): boolean {
  if (!runningClock(game)) return true;
  return since > lostAt.value && performance.now() - since < clockCheckMs(game) + PATIENCE_MS;
}

/**
 * A stream stays open and silent through some outages, so a clock is checked before it gets low, and then often.
 * Only its players do so, since a crowd would flood the node.
 */
function clockCheckMs(game: Game): number {
  const color = runningClock(game);
  if (!color || !game.clock || colorsHere(game).length === 0) return Infinity;
  return Math.max(POLL_MS, game.clock.remainingMs[color] - LOW_MS - PATIENCE_MS);
}

export function noteGame(game: Game, event?: GameEvent | null): void {
  remember(['game', game.id], latest(game, event));
}

/** A stream's opening stands even if it is older: the store may have been restored. */
function noteOpening(game: Game): void {
  const last = knownGame(game.id);
  const event = last?.game.version === game.version ? last.event : undefined;
  remember(['game', game.id], { game, event, since: performance.now() });
}

export function knownGame(id: string): Known | undefined {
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
