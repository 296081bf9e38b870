import type { ComponentChildren, VNode } from 'preact';
import { type BoardChoice, BOARDS, SIZES } from '../state/chosen-setup.js';
import { Select, TextField } from './fields.js';

export const COLOR_OPTIONS = [
  ['red', 'Red'],
  ['green', 'Green'],
] as const;

export const RATED_OPTIONS = [
  ['yes', 'Rated'],
  ['no', 'Unrated'],
] as const;

interface Props {
  readonly value: BoardChoice;
  readonly onChange: (changes: Partial<BoardChoice>) => void;
  /** The field that shares the board's row. */
  readonly children: ComponentChildren;
}

export function BoardFields({ value, onChange, children }: Props): VNode {
  return (
    <>
      <Select<string>
        label="Board"
        options={[...BOARDS, ['custom', 'Another size…']]}
        value={value.board}
        onValue={(board) => onChange({ board })}
      />
      {children}
      {value.board === 'custom' && (
        <div class="row even whole">
          {SIZES.map(([size, label]) => (
            <TextField
              key={size}
              label={label}
              type="number"
              min={1}
              required
              value={value[size]}
              onValue={(typed) => onChange({ [size]: typed })}
            />
          ))}
        </div>
      )}
    </>
  );
}
