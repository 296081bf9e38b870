import type { Color, CreateGameRequest, QuickMatchRequest } from '#client';
import type { Shape } from '#rules';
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

/** As typed. The sizes count if the board is `custom`. */
export type BoardChoice = Readonly<Record<'board' | keyof Shape, string>>;

export const CLASSIC_CHOICE: BoardChoice = { board: '7x6x4', columns: '7', rows: '6', connect: '4' };

const DEFAULTS = {
  color: 'red' as Color,
  ...CLASSIC_CHOICE,
  clock: '',
  rated: 'yes',
  begins: 'you',
};

/** As they were last left. */
export const setup = stored('localStorage', 'setup', DEFAULTS);

// An earlier release kept fewer of them.
setup.value = { ...DEFAULTS, ...setup.value };

export function shapeOf(choice: BoardChoice): Shape {
  const [columns = 0, rows = 0, connect = 0] = (
    choice.board === 'custom' ? SIZES.map(([size]) => choice[size]) : choice.board.split('x')
  ).map(Number);
  return { columns, rows, connect };
}

export function chosenTerms(): QuickMatchRequest {
  const { clock, rated } = setup.value;
  const [initialSeconds, incrementSeconds] = clock.split('+').map(Number);
  return {
    ...shapeOf(setup.value),
    rated: rated === 'yes',
    clock: initialSeconds ? { initialSeconds, incrementSeconds } : undefined,
  };
}

export function chosenGame(): CreateGameRequest {
  return { ...chosenTerms(), color: setup.value.color };
}
