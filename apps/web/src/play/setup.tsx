import type { VNode } from 'preact';
import { setup } from '../state/chosen-setup.js';
import { Choice, Select } from '../ui/fields.js';
import { BoardFields, COLOR_OPTIONS, RATED_OPTIONS } from '../ui/setup-fields.js';

const CLOCKS = [
  ['', 'No clock'],
  ['30+1', '30 s + 1 s a move'],
  ['60+0', '1 minute'],
  ['180+2', '3 minutes + 2 s'],
  ['600+5', '10 minutes + 5 s'],
  ['86400+86400', 'A day a move'],
] as const;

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
