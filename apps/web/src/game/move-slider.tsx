import type { VNode } from 'preact';

interface Props {
  readonly move: number;
  readonly moves: readonly number[];
  readonly openingDiscs: number;
  readonly onMove: (move: number) => void;
}

export function MoveSlider({ move, moves, openingDiscs, onMove }: Props): VNode {
  const column = moves[move - 1];
  const given = move > 0 && move <= openingDiscs ? ', given' : '';
  const step = (label: string, sign: string, to: number): VNode => (
    <button
      aria-label={label}
      aria-disabled={to < 0 || to > moves.length}
      onClick={() => onMove(Math.max(0, to))}
    >
      {sign}
    </button>
  );

  return (
    <div class="slider">
      {step('Previous move', '‹', move - 1)}
      <input
        type="range"
        aria-label="Move"
        aria-valuetext={
          column ? `Move ${move} of ${moves.length}, in column ${column}${given}` : 'Before the first move'
        }
        max={moves.length}
        value={move}
        onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
      />
      {step('Next move', '›', move + 1)}
      <span class="muted" aria-hidden="true">
        {move} / {moves.length}
        {given}
      </span>
    </div>
  );
}
