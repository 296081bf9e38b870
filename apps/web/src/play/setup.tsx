import type { VNode } from 'preact';
import { CLOCKS, setup } from '../state/chosen-setup.js';
import { Choice, Select } from '../ui/fields.js';
import { BoardFields, COLOR_OPTIONS, RATED_OPTIONS } from '../ui/setup-fields.js';

export function Setup(): VNode {
  const bind = <Name extends keyof typeof setup.value>(
    name: Name,
  ): { value: (typeof setup.value)[Name]; onValue: (value: string) => void } => ({
    value: setup.value[name],
    onValue: (value) => (setup.value = { ...setup.value, [name]: value }),
  });

  return (
    <div class="setup">
      <BoardFields value={setup.value} onChange={(changes) => (setup.value = { ...setup.value, ...changes })}>
        <Select label="Clock" options={CLOCKS} {...bind('clock')} />
      </BoardFields>
      <Choice label="Your colour" options={COLOR_OPTIONS} {...bind('color')} />
      <Choice label="Ranking" options={RATED_OPTIONS} {...bind('rated')} />
    </div>
  );
}
