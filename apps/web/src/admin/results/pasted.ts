import { signal } from '@preact/signals';
import type { DateOrder } from '#sheets';
import { stored } from '../../state/stored.js';

interface Pasted {
  readonly text: string;
  readonly dateOrder?: DateOrder;
  /** It was sent, and not all of the answer has come. */
  readonly isUnanswered?: boolean;
}

/** Only a sheet that was cut short outlasts a reload, so that it can be finished. */
const unanswered = stored<Pasted | null>('sessionStorage', 'results', null);

/** `null` while the form is closed. */
export const pasted = signal(unanswered.value);
pasted.subscribe((sheet) => (unanswered.value = sheet?.isUnanswered ? sheet : null));
