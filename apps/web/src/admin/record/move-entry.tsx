import type { VNode } from 'preact';
import { Board } from '../../game/board.js';
import { counted } from '../../ui/words.js';
import { amend, draft } from './draft.js';
import { type PlayedOut, playOut } from './play-out.js';

export function MoveEntry({ played }: { played: PlayedOut }): VNode {
  const { moves, position, shape, turn } = played;
  const isFrozen = draft.value.unanswered !== null;
  const leftOut = draft.value.moves.length - moves.length;

  /** From the draft as it is now, since keys may come faster than the page is drawn. */
  function change(movesAfter: (now: PlayedOut) => readonly number[] | undefined): void {
    const now = playOut(draft.value);
    const changed = now instanceof Error || draft.value.unanswered ? undefined : movesAfter(now);
    if (changed) amend({ moves: changed });
  }
  const drop = (column: number): void =>
    change((now) => (now.openColumns.includes(column) ? [...now.moves, column] : undefined));
  const undo = (): void => change((now) => now.moves.slice(0, -1));

  return (
    <div class="stack" onKeyDown={(event) => event.key === 'Backspace' && undo()}>
      <Board
        key={`${shape.columns}x${shape.rows}`}
        {...position}
        turn={isFrozen ? undefined : turn}
        onDrop={drop}
        isTranscript
      />
      <div class="row even">
        <button aria-disabled={isFrozen || moves.length === 0} onClick={undo}>
          Undo
        </button>
        <button aria-disabled={isFrozen || moves.length === 0} onClick={() => change(() => [])}>
          Clear
        </button>
      </div>
      <div role="status">
        <p>
          <strong>{standingText(played)}</strong>
        </p>
        {leftOut > 0 && <p>This board leaves out the last {counted(leftOut, 'move')} that you entered.</p>}
      </div>
      <p class="muted">
        {moves.length > 0
          ? `Columns: ${moves.join(' ')}`
          : 'Click each move’s column, or type its number. Backspace takes a move back.'}
      </p>
    </div>
  );
}

function standingText({ moves, turn, winner }: PlayedOut): string {
  const count = counted(moves.length, 'move');
  if (!winner) return `${count}. Next is ${String(turn)}.`;
  return winner === 'draw' ? `${count}. The board is full: a draw.` : `${count}. The ${winner} player wins.`;
}
