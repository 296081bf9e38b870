import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Color } from '#client';
import type { Position } from './position.js';

const COLOR_OF: Partial<Record<string, Color>> = { R: 'red', G: 'green' };

/** From here on, a column on a phone is too narrow for a finger. */
const LARGE_SIDE = 13;

/** Some phones count no clicks, so two taps on a column within this time are a double one. */
const DOUBLE_TAP_MS = 350;

interface Props extends Position {
  /** Whose disc a column would take. Without it, the columns can only be read. */
  readonly turn?: Color;
  /** The column of a move that is on its way. */
  readonly sent?: number;
  /** The column that should have been played in place of the last. */
  readonly better?: number | null;
  readonly onDrop?: (column: number) => void;
  /** One person enters both sides' moves: two quick clicks are two moves, and no turn calls for the focus. */
  readonly isTranscript?: boolean;
}

/** Each disc has a shape as well as a colour: a diamond on red, and a ring on green. */
export function Disc({ color }: { color: Color }): VNode {
  return <span class={`disc ${color}`} role="img" aria-label={color} />;
}

/** A column is a button that tells its discs. One of them takes the Tab key, and the arrows move along. */
export function Board({ grid, last, line = [], turn, sent, better, onDrop, isTranscript }: Props): VNode {
  const columns = columnsOf(grid);
  const [focused, setFocused] = useState(Math.ceil(columns.length / 2));
  const toolbar = useRef<HTMLDivElement>(null);
  const [isZoomed, setZoomed] = useState(false);
  const lastTap = useRef({ column: 0, at: -Infinity });

  // A player's turn takes the focus if nothing else has it, as when the button that they pressed has gone.
  useEffect(() => {
    if (turn && !isTranscript && document.activeElement?.matches('body, h1'))
      toolbar.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  });

  // Larger cells do not all fit, so they open on the last move, and follow the next.
  const wasZoomed = useRef(false);
  useEffect(() => {
    const place = wasZoomed.current ? 'nearest' : 'center';
    const cell =
      toolbar.current?.querySelector('.cell:has(.last)') ??
      toolbar.current?.querySelector('[tabindex="0"] .landing');
    if (isZoomed) cell?.scrollIntoView({ block: place, inline: place });
    wasZoomed.current = isZoomed;
  }, [isZoomed, last?.column, last?.row]);

  /** The computer, or whoever shares the screen, is to move again before the second half of a double click. */
  function onClick(
    { detail: clicks, pointerType, timeStamp: at }: MouseEvent & { pointerType?: string },
    column: number,
  ): void {
    const isDoubleTap =
      pointerType === 'touch' && lastTap.current.column === column && at - lastTap.current.at < DOUBLE_TAP_MS;
    lastTap.current = { column, at };
    if (isTranscript || (clicks < 2 && !isDoubleTap)) onDrop?.(column);
  }

  function onKeyDown(event: KeyboardEvent): void {
    // A key that is held down would drop disc after disc.
    if (event.repeat && /^(Enter|\d)$/.test(event.key)) {
      event.preventDefault();
      return;
    }
    const steps: Partial<Record<string, number>> = {
      ArrowLeft: focused - 1,
      ArrowRight: focused + 1,
      Home: 1,
      End: columns.length,
    };
    const digit = columns.length <= 9 ? Number(event.key) : 0;
    const target = (event.currentTarget as HTMLElement).children[(steps[event.key] ?? digit) - 1];
    if (!(target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    target.focus();
    if (digit) onDrop?.(digit);
  }

  return (
    <div class="board-area">
      <div class="board-window">
        <div
          class={`board ${isZoomed ? 'zoomed' : ''} ${line.length > 0 ? 'decided' : ''}`}
          style={{ '--columns': columns.length, '--rows': grid.length }}
          data-turn={turn}
          ref={toolbar}
          role="toolbar"
          aria-label={`Board, ${columns.length} columns by ${grid.length} rows`}
          onKeyDown={onKeyDown}
        >
          {columns.map((discs, left) => (
            <button
              key={left}
              class={`column ${left + 1 === better ? 'better' : ''} ${left + 1 === sent ? 'sent' : ''}`}
              data-number={columns.length < LARGE_SIDE || isZoomed || left % 5 === 4 ? left + 1 : undefined}
              tabIndex={left + 1 === focused ? 0 : -1}
              aria-label={`${columnText(left + 1, discs)}${left + 1 === better ? '. The better move' : ''}`}
              aria-disabled={!turn || discs[0] !== undefined}
              onFocus={() => setFocused(left + 1)}
              onClick={(event) => onClick(event, left + 1)}
            >
              {discs.map((color, top) => {
                const isHere = ({ column, row }: { column: number; row: number }): boolean =>
                  column === left + 1 && row === grid.length - top;
                const marks = [color, last && isHere(last) && 'last', line.some(isHere) && 'winning']
                  .filter(Boolean)
                  .join(' ');
                return (
                  <span key={top} class={top === discs.lastIndexOf(undefined) ? 'cell landing' : 'cell'}>
                    {color && <span class={`disc ${marks}`} style={{ '--fall': top + 1 }} />}
                  </span>
                );
              })}
            </button>
          ))}
        </div>
      </div>
      {Math.max(columns.length, grid.length) >= LARGE_SIDE && (
        <button class="quiet" aria-pressed={isZoomed} onClick={() => setZoomed(!isZoomed)}>
          Larger cells
        </button>
      )}
    </div>
  );
}

/** A picture of a board, for lists. */
export function Thumbnail({ grid }: Position): VNode {
  const columns = columnsOf(grid);
  const pathOf = (color: Color | undefined): string =>
    columns
      .flatMap((discs, x) => discs.flatMap((disc, y) => (disc === color ? `M${x + 0.5} ${y + 0.5}h0` : [])))
      .join('');
  return (
    <svg
      class="thumbnail"
      viewBox={`-0.2 -0.2 ${columns.length + 0.4} ${grid.length + 0.4}`}
      aria-hidden="true"
    >
      <path class="hole" d={pathOf(undefined)} />
      <path class="red" d={pathOf('red')} />
      <path class="green" d={pathOf('green')} />
      <path class="ring" d={pathOf('green')} />
    </svg>
  );
}

/** Each from the top. */
function columnsOf(grid: Position['grid']): (Color | undefined)[][] {
  return Array.from(grid[0] ?? '', (_, left) => grid.map((marks) => COLOR_OF[marks.charAt(left)]));
}

function columnText(column: number, cells: readonly (Color | undefined)[]): string {
  const discs = cells.filter(Boolean).reverse();
  const contents = discs.length > 0 ? `from the bottom ${discs.join(', ')}` : 'empty';
  return `Column ${column}: ${contents}${discs.length === cells.length ? '. Full' : ''}`;
}
