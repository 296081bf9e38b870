import type { VNode } from 'preact';
import { Select } from './fields.js';
import { boardText } from './words.js';

interface Props {
  readonly boards: readonly string[];
  readonly value: string;
  readonly onValue: (board: string) => void;
}

export function BoardSelect({ boards, value, onValue }: Props): VNode {
  const options = [...new Set(['', ...boards, value])].map(
    (board) => [board, board ? boardText(board) : 'All boards'] as const,
  );
  return <Select label="Board" {...{ options, value, onValue }} />;
}
