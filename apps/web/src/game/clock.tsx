import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Color } from '#client';
import { durationText, runningClock } from '#contract';
import type { Known } from './use-game.js';

const LOW_MS = 10_000;

export function Clock({ known: { game, since }, color }: { known: Known; color: Color }): VNode | null {
  const [, setTick] = useState(0);
  const isRunning = runningClock(game) === color;
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setTick(performance.now()), 200) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);

  if (!game.clock) return null;
  const left = Math.max(0, game.clock.remainingMs[color] - (isRunning ? performance.now() - since : 0));
  return (
    <span class={`clock ${left < LOW_MS ? 'low' : ''}`} role="timer" aria-label={`Time left for ${color}`}>
      {durationText(left)}
    </span>
  );
}
