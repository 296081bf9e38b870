import type { Clock, Game } from './game.js';
import type { Color, TimeControl } from './vocabulary.js';

/** Only its figures, always in one order, and with no field for one that it lacks. */
export function timeControlOf({ initialSeconds, incrementSeconds, maxSeconds }: TimeControl): TimeControl {
  return { initialSeconds, incrementSeconds, ...(maxSeconds && { maxSeconds }) };
}

/** Whether each move has the same time, whatever the earlier ones took. */
export function isLimitPerMove({ initialSeconds, incrementSeconds, maxSeconds }: TimeControl): boolean {
  return maxSeconds === initialSeconds && incrementSeconds >= initialSeconds;
}

/** Whose clock runs, if one does. */
export function runningClock({ clock, turn }: Pick<Game, 'clock' | 'turn'>): Color | null {
  return clock && !clock.waitsForFirstDisc ? turn : null;
}

/** Like `2:05`, `1:00:00` or `3d 4:00:00`. Rounded up, so that `0:00` means that the time is gone. */
export function durationText(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const days = Math.floor(seconds / 86_400);
  const time = new Date(seconds * 1000).toISOString().slice(11, 19);
  return days > 0 ? `${days}d ${time.replace(/^0/, '')}` : time.replace(/^(00:)?0?/, '');
}

/** Like `2.3 s`, `1 min 30 s` or `13 days 11 h`: the largest unit, and the next if there is any of it. */
export function spanText(milliseconds: number): string {
  const tenths = Math.round(milliseconds / 100);
  if (tenths < 600) return `${tenths / 10} s`;

  const seconds = Math.round(tenths / 10);
  const days = Math.floor(seconds / 86_400);
  const parts = [
    [days, days === 1 ? 'day' : 'days'],
    [Math.floor(seconds / 3600) % 24, 'h'],
    [Math.floor(seconds / 60) % 60, 'min'],
    [seconds % 60, 's'],
  ] as const;
  const largest = parts.findIndex(([count]) => count > 0);
  return parts
    .slice(largest, largest + 2)
    .filter(([count]) => count > 0)
    .map((part) => part.join(' '))
    .join(' ');
}

export function clockText({ remainingMs: { red, green } }: Clock): string {
  return `Time left: red ${durationText(red)}, green ${durationText(green)}.`;
}
