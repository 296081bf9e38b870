import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { durationText } from '#contract';
import { serverNow } from '../state/server-time.js';

const TICK_MS = 250;

/** The milliseconds until an instant of the server's clock, which are 0 once it has passed. */
export function useTimeLeft(until: number): number {
  const [, setTick] = useState(0);
  const left = Math.max(0, until - serverNow());
  useEffect(() => {
    const timer = left > 0 ? setInterval(() => setTick(performance.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [left > 0]);
  return left;
}

export function Timer({ left }: { left: number }): VNode {
  return <strong role="timer">{durationText(left)}</strong>;
}

/** Nothing, once the break is over. */
export function BreakCountdown({ subject, endsAt }: { subject: string; endsAt: string }): VNode | null {
  const left = useTimeLeft(Date.parse(endsAt));
  if (left === 0) return null;
  return (
    <span class="countdown">
      {subject} begins in <Timer left={left} />.
    </span>
  );
}
