import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AnalysedMove, Color, Outcome } from '#client';
import { opponentOf } from '#rules';
import { Table } from '../ui/table.js';
import { type Verdict, verdictOn } from './move-comment.js';

const TITLE = 'Outcome with best play';

/** From the top down. */
const BANDS = { red: 'Red wins', draw: 'Draw', green: 'Green wins', unknown: 'Unknown' };
const VERDICTS: Record<Verdict, string> = {
  good: 'Good',
  mistake: 'Mistake',
  lost: 'Already lost',
  given: 'Given',
  unknown: 'Unknown',
};

/** In pixels. */
const [BAND_HEIGHT, AXIS_HEIGHT] = [34, 20];

type Band = keyof typeof BANDS;

interface Props {
  readonly moves: readonly AnalysedMove[];
  /** The one that the board shows. */
  readonly move: number;
  readonly onMove: (move: number) => void;
}

/** A point for each move, at the outcome that it left. The slider and the table do for a keyboard what it does for a pointer. */
export function OutcomeChart({ moves, move: shown, onMove }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const bandAfter = (move: number): Band => bandOf(moves[move - 1], moves[move]);
  const hasUnknown = moves.some(({ move }) => bandAfter(move) === 'unknown');
  const bands = (Object.keys(BANDS) as Band[]).filter((band) => hasUnknown || band !== 'unknown');
  const height = bands.length * BAND_HEIGHT;
  const share = (steps: number): string => `${(100 * steps) / (moves.length + 1)}%`;
  const x = (move: number): string => share(move + 0.5);
  const middleOf = (band: Band): number => (bands.indexOf(band) + 0.5) * BAND_HEIGHT;
  const y = (move: number): number => middleOf(bandAfter(move));
  const isKnown = (move: number): boolean => bandAfter(move) !== 'unknown';
  const radius = moves.length > 24 ? 2.75 : 4;

  const columns = [
    { heading: 'Move', cell: ({ move }: AnalysedMove) => move },
    { heading: 'After it', cell: ({ move }: AnalysedMove) => BANDS[bandAfter(move)] },
    { heading: 'Verdict', cell: (analysed: AnalysedMove) => VERDICTS[verdictOn(analysed)] },
  ];
  return (
    <>
      <svg class="outcomes" height={height + AXIS_HEIGHT} role="img" aria-label={`Chart: ${TITLE}`}>
        {bands.map((band, index) => (
          <rect
            key={band}
            class={`band for-${band}`}
            y={index * BAND_HEIGHT + 1}
            width="100%"
            height={BAND_HEIGHT - 2}
            rx={6}
          />
        ))}
        <line class="cursor" x1={x(shown)} x2={x(shown)} y2={height + 2} />
        <text class="shown" x={x(shown)} y={height + AXIS_HEIGHT - 4}>
          {shown}
        </text>
        {moves.map(
          ({ move }) =>
            isKnown(move - 1) &&
            isKnown(move) && <line key={move} x1={x(move - 1)} y1={y(move - 1)} x2={x(move)} y2={y(move)} />,
        )}
        {bands.map((band) => (
          <text key={band} class="band-name" x={-6} y={middleOf(band)}>
            {BANDS[band]}
          </text>
        ))}
        {moves.map((analysed) => {
          const { move, color } = analysed;
          const verdict = verdictOn(analysed);
          return (
            <g key={move} class={`point by-${color} is-${verdict}`} onClick={() => onMove(move)}>
              <rect x={share(move)} width={share(1)} height="100%" />
              <circle cx={x(move)} cy={y(move)} r={verdict === 'mistake' ? radius + 2.5 : radius} />
            </g>
          );
        })}
      </svg>
      <small class="muted">Who wins with best play, after each move. The large dots are mistakes.</small>
      <details class="outcomes-table" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{TITLE} as a table</summary>
        {isOpen && (
          <Table
            label={TITLE}
            columns={columns}
            rows={moves}
            keyOf={({ move }) => move}
            isCurrent={({ move }) => move === shown}
          />
        )}
      </details>
    </>
  );
}

/** Of the position between two moves. The empty board has no move before it, and a given disc has no outcome. */
function bandOf(last?: AnalysedMove, next?: AnalysedMove): Band {
  if (last?.outcomeAfter) return bandFor(last.color, last.outcomeAfter);
  return next?.outcomeBefore ? bandFor(next.color, next.outcomeBefore) : 'unknown';
}

function bandFor(color: Color, outcome: Outcome): Band {
  if (outcome === 'draw') return 'draw';
  return outcome === 'win' ? color : opponentOf(color);
}
