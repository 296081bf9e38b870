import { computed } from '@preact/signals';
import { route } from './route.js';

/** A zone has several names, and this is the browser's for it. Nothing, if it knows no such zone. */
export function knownZone(timeZone: string | undefined): string | undefined {
  try {
    return timeZone ? new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone : undefined;
  } catch {
    return undefined;
  }
}

export const OWN_ZONE = knownZone(new Intl.DateTimeFormat().resolvedOptions().timeZone) ?? 'UTC';

/** The zone of the page's days: that of its link, so that it shows what the sender saw, or else the browser's. */
export const zone = computed(() => knownZone(route.value.query.tz) ?? OWN_ZONE);
