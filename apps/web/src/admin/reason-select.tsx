import type { VNode } from 'preact';
import type { VoidReason } from '#client';
import { VOID_REASONS } from '#contract';
import { Select } from '../ui/fields.js';

const REASONS = VOID_REASONS.map(
  (reason) => [reason, reason.charAt(0).toUpperCase() + reason.slice(1)] as const,
);

interface Props {
  readonly value: VoidReason | undefined;
  readonly onValue: (reason: VoidReason | undefined) => void;
}

/** None is preselected, since it may accuse a player in public. */
export function ReasonSelect({ value, onValue }: Props): VNode {
  return (
    <Select<VoidReason | ''>
      label="Reason, which players can read"
      options={[['', 'Choose a reason'], ...REASONS]}
      value={value ?? ''}
      onValue={(reason) => onValue(reason || undefined)}
    />
  );
}
