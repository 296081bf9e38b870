import type { VNode } from 'preact';
import { BOARDS, setup, SIZES } from '../state/chosen-setup.js';
import { Choice, Select, TextField } from '../ui/fields.js';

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
      <Select label="Board" options={[...BOARDS, ['custom', 'Another size…']]} {...bind('board')} />
      <Select label="Clock" options={CLOCKS} {...bind('clock')} />
      {setup.value.board === 'custom' && (
        <div class="row even whole">
          {SIZES.map(([size, label]) => (
            <TextField key={size} label={label} type="number" min={1} required {...bind(size)} />
          ))}
        </div>
      )}
      <Choice
        label="Your colour"
        options={[
          ['red', 'Red'],
          ['green', 'Green'],
        ]}
        {...bind('color')}
      />
      <Choice
        label="Ranking"
        options={[
          ['yes', 'Rated'],
          ['no', 'Unrated'],
        ]}
        {...bind('rated')}
      />
    </div>
  );
}
