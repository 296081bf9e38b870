import type { Color, CreateGameRequest, QuickMatchRequest } from '#client';
import { stored } from './stored.js';

export const BOARDS = [
  ['7x6x4', 'Classic, 7 × 6'],
  ['8x7x4', 'Roomy, 8 × 7'],
  ['9x7x5', 'Five in a line, 9 × 7'],
  ['30x20x5', 'Vast, 30 × 20'],
] as const;

export const SIZES = [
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
  begins: 'you',
};

/** As they were last left. */
export const setup = stored('localStorage', 'setup', DEFAULTS);

// An earlier release kept fewer of them.
setup.value = { ...DEFAULTS, ...setup.value };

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
