import { signal } from '@preact/signals';

export const SHOWN_MS = 8000;

/** What came of the last action. It outlasts the page on which that was taken. */
export const outcome = signal('');

/** Something that happened unasked, which stays until it is dismissed. */
export const warning = signal('');

let timer: ReturnType<typeof setTimeout> | undefined;

export function tell(sentence: string): void {
  clearTimeout(timer);
  outcome.value = sentence;
  timer = setTimeout(() => (outcome.value = ''), SHOWN_MS);
}
