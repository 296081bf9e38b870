import { quoted } from '#sheets';
import { print, type Shell } from '../shell.js';

export function mentionUnread(headings: readonly string[], { stderr }: Shell): void {
  if (headings.length > 0) print(stderr, `Columns not read: ${headings.map(quoted).join(', ')}.`);
}
