import type { Color, CreateGameRequest, QuickMatchRequest } from '#client';
import type { Shape } from '#rules';
import { stored } from './stored.js';

export const BOARDS = [
  ['7x6x4', 'Classic, 7 × 6'],
  ['8x7x4', 'Roomy, 8 × 7'],
  ['9x7x5', 'Five in a line, 9 × 7'],
  ['30x20x5', 'Vast, 30 × 20'],
] as const;

/** Each is a clock's figures in seconds: to begin with, for a move, and at most. */
export const CLOCKS = [
  ['', 'No clock'],
  ['30+1', '30 s + 1 s a move'],
  ['60+0', '1 minute'],
  ['180+2', '3 minutes + 2 s'],
  ['600+5', '10 minutes + 5 s'],
  ['10+10+10', '10 seconds a move'],
  ['30+30+30', '30 seconds a move'],
  ['86400+86400', 'A day a move'],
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

export function clockOf(choice: string): QuickMatchRequest['clock'] {
  const [initialSeconds, incrementSeconds, maxSeconds] = choice.split('+').map(Number);
  return initialSeconds ? { initialSeconds, incrementSeconds, maxSeconds } : undefined;
}

export function chosenTerms(): QuickMatchRequest {
  const { clock, rated } = setup.value;
  return {
    ...shapeOf(setup.value),
    rated: rated === 'yes',
    clock: clockOf(clock),
  };
}

export function chosenGame(): CreateGameRequest {
  return { ...chosenTerms(), color: setup.value.color };
}
