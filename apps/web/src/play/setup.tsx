import type { VNode } from 'preact';
import type { Color, CreateGameRequest, QuickMatchRequest } from '#client';
import { stored } from '../state/stored.js';
import { Choice, Select, TextField } from '../ui/fields.js';

export const BOARDS = [
  ['7x6x4', 'Classic, 7 × 6'],
  ['8x7x4', 'Roomy, 8 × 7'],
  ['9x7x5', 'Five in a line, 9 × 7'],
  ['30x20x5', 'Vast, 30 × 20'],
] as const;

const CLOCKS = [
  ['', 'No clock'],
  ['30+1', '30 s + 1 s a move'],
  ['60+0', '1 minute'],
  ['180+2', '3 minutes + 2 s'],
  ['600+5', '10 minutes + 5 s'],
  ['86400+86400', 'A day a move'],
] as const;

const SIZES = [
  ['columns', 'Columns'],
  ['rows', 'Rows'],
  ['connect', 'In a line'],
] as const;

const DEFAULTS = {
  color: 'red' as Color,
  board: '7x6x4',
  columns: '7',
  rows: '6',
  connect: '4',
  clock: '',
  rated: 'yes',
};

/** As they were last left. */
const setup = stored('localStorage', 'setup', DEFAULTS);

export function chosenTerms(): QuickMatchRequest {
  const { board, clock, rated } = setup.value;
  const [columns, rows, connect] = (
    board === 'custom' ? SIZES.map(([size]) => setup.value[size]) : board.split('x')
  ).map(Number);
  const [initialSeconds, incrementSeconds] = clock.split('+').map(Number);
  return {
    columns,
    rows,
    connect,
    rated: rated === 'yes',
    clock: initialSeconds ? { initialSeconds, incrementSeconds } : undefined,
  };
}

export function chosenGame(): CreateGameRequest {
  return { ...chosenTerms(), color: setup.value.color };
}

export function Setup(): VNode {
  const bind = <Name extends keyof typeof DEFAULTS>(
    name: Name,
  ): { value: (typeof DEFAULTS)[Name]; onValue: (value: string) => void } => ({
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
