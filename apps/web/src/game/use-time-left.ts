import { useEffect, useState } from 'preact/hooks';
import type { Color } from '#client';
import { runningClock } from '#contract';
import { lostStreams } from '../state/streams.js';
import type { Known } from './use-game.js';

const LOW_MS = 10_000;

export interface TimeLeft {
  readonly ms: number;
  /** Never while the time is not sure. */
  readonly isLow: boolean;
  /** Out of touch, a page cannot tell its own lost network, which is charged, from an outage, which is not. */
  readonly isSure: boolean;
}

/** Null in a game with no clock. Whatever uses it is drawn again while that clock runs. */
export function useTimeLeft({ game, since }: Known, color: Color): TimeLeft | null {
  const [, setTick] = useState(0);
  const isRunning = runningClock(game) === color;
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setTick(performance.now()), 200) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);

  if (!game.clock) return null;
  const ms = Math.max(0, game.clock.remainingMs[color] - (isRunning ? performance.now() - since : 0));
  const isSure = !isRunning || lostStreams.value.length === 0;
  return { ms, isLow: isSure && ms < LOW_MS, isSure };
}
