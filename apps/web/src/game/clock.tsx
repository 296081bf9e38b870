import type { VNode } from 'preact';
import type { Color } from '#client';
import { durationText } from '#contract';
import type { Known } from './use-game.js';
import { useTimeLeft } from './use-time-left.js';

export function Clock({ known, color }: { known: Known; color: Color }): VNode | null {
  const left = useTimeLeft(known, color);
  if (!left) return null;
  return (
    <span class={`clock ${left.isLow ? 'low' : ''}`} role="timer" aria-label={`Time left for ${color}`}>
      {left.isSure ? (
        durationText(left.ms)
      ) : (
        <span class="muted" title="Not known until the server answers. The clock may be running.">
          <span aria-hidden="true">?:??</span>
          <span class="sr-only">Not known</span>
        </span>
      )}
    </span>
  );
}
