import type { VNode } from 'preact';
import type { VoidReason } from '#client';
import { VOID_REASONS } from '#contract';
import { Select } from '../ui/fields.js';

const REASONS = VOID_REASONS.map(
  (reason) => [reason, reason.charAt(0).toUpperCase() + reason.slice(1)] as const,
);

export function ReasonSelect(props: { value: VoidReason; onValue: (reason: VoidReason) => void }): VNode {
  return <Select label="Reason, which players can read" options={REASONS} {...props} />;
}
