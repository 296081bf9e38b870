import { computed, effect } from '@preact/signals';
import { unansweredBatch } from '../enrol/enrolment.js';
import { issued, unsaved } from './issued.js';
import { unansweredRequests } from './requests.js';

/** How many cards would be lost with this tab: those that are neither printed nor downloaded, and those yet to come. */
export const cardsAtStake = computed(
  () => unsaved.value.length + unansweredRequests.value.length + (unansweredBatch.value?.names.length ?? 0),
);

export function forgetCards(): void {
  [issued.value, unansweredRequests.value, unansweredBatch.value] = [[], [], null];
}

// A page with this listener is kept out of some browsers' back-forward cache, so it is there only when needed.
effect(() => {
  if (cardsAtStake.value === 0) return undefined;
  const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
  addEventListener('beforeunload', ask);
  return () => removeEventListener('beforeunload', ask);
});
