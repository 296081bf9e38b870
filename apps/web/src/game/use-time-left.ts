import { useEffect, useState } from 'preact/hooks';
import type { Color } from '#client';
import { runningClock } from '#contract';
import { isClockSure, type Known, LOW_MS } from './use-game.js';

export interface TimeLeft {
  readonly ms: number;
  /** Never while the time is not sure. */
  readonly isLow: boolean;
  /** Out of touch, a page cannot tell its own lost network, which is charged, from an outage, which is not. */
  readonly isSure: boolean;
}

/** Null in a game with no clock. Whatever uses it is drawn again while either clock runs. */
export function useTimeLeft(known: Known, color: Color): TimeLeft | null {
  const { game, since } = known;
  const [, setTick] = useState(0);
  const running = runningClock(game);
  useEffect(() => {
    const timer = running ? setInterval(() => setTick(performance.now()), 200) : undefined;
    return () => clearInterval(timer);
  }, [running]);

  if (!game.clock) return null;
  const ms = Math.max(0, game.clock.remainingMs[color] - (running === color ? performance.now() - since : 0));
  const isSure = isClockSure(known);
  return { ms, isLow: isSure && ms < LOW_MS, isSure };
}
