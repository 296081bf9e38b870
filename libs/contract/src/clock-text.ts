import type { Clock } from './game.js';

/** Like `2:05`, `1:00:00` or `3d 4:00:00`. Rounded up, so that `0:00` means that the time is gone. */
export function durationText(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const days = Math.floor(seconds / 86_400);
  const time = new Date(seconds * 1000).toISOString().slice(11, 19);
  return days > 0 ? `${days}d ${time.replace(/^0/, '')}` : time.replace(/^(00:)?0?/, '');
}

export function clockText({ remainingMs: { red, green } }: Clock): string {
  return `Time left: red ${durationText(red)}, green ${durationText(green)}.`;
}
