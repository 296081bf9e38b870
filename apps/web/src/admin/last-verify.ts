import { computed } from '@preact/signals';
import type { Finding, Verdict } from '#client';
import { stored } from '../state/stored.js';

export interface Verified {
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  readonly at: string;
  /** The only finding is that the log lacks the head that was typed. */
  readonly isHeadInDoubt: boolean;
  /** A read model may have been rebuilt since, so the verdict may no longer hold. */
  readonly isOutdated?: boolean;
}

/** The service keeps no verdict, so this tab does. */
export const lastVerify = stored<Verified | null>('sessionStorage', 'verify', null);

export const isLogDamaged = computed(() => {
  const { findings = [], isOutdated } = lastVerify.value ?? {};
  return !isOutdated && findings.some(({ layer }) => layer !== 'read-models');
});

/** A rebuild does not mend a damaged log, so that verdict stands. It does give up lost events. */
export function noteRebuild(): void {
  const last = lastVerify.value;
  const isOnlyLoss = last?.findings.every(({ message }) => message.includes('Halted by it'));
  if (last && (!isLogDamaged.value || isOnlyLoss)) lastVerify.value = { ...last, isOutdated: true };
}
