import type { VNode } from 'preact';
import { useGroups } from '../state/groups.js';
import { Select } from './fields.js';

/** Nothing, in a club that has no groups. */
export function GroupSelect({
  value,
  onValue,
}: {
  value: string;
  onValue: (id: string) => void;
}): VNode | null {
  const groups = useGroups().value ?? [];
  const options = new Map([['', 'Everybody'], ...groups.map(({ id, name }) => [id, name] as const)]);
  if (!options.has(value)) options.set(value, 'An unlisted group');
  return options.size > 1 ? (
    <Select label="Group" options={[...options]} value={value} onValue={onValue} />
  ) : null;
}
