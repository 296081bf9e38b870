import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Analysis, Game } from '#client';
import { Name } from '../ui/words.js';
import { Disc } from './board.js';
import { commentOn, movesJudged } from './move-comment.js';

interface Props {
  readonly game: Game;
  readonly analysis: Analysis;
  /** The one that the board shows. */
  readonly move: number;
  readonly onMove: (move: number) => void;
}

/** It sits under the board, opens on the turning point, and steps from one mistake to the next. */
export function MoveReview({ game, analysis, move, onMove }: Props): VNode {
  const review = useRef<HTMLDivElement>(null);
  const analysed = analysis.moves[move - 1];
  const mistakes = movesJudged('mistake', analysis.moves);

  // The button that asked for it has gone, and on a phone it was a screen further down.
  useEffect(() => {
    if (analysis.turningPoint) onMove(analysis.turningPoint.move);
    review.current?.focus({ preventScroll: true });
    review.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, []);

  const step = (label: string, to: number | undefined): VNode => (
    <button aria-disabled={!to} onClick={() => to && onMove(to)}>
      {label}
    </button>
  );

  return (
    <div class="card review" ref={review} tabIndex={-1} role="group" aria-label="Analysis of the move">
      <div role="status">
        {analysed && (
          <small class="contender muted">
            <Disc color={analysed.color} />
            <Name player={game.players[analysed.color]} />
            <span>in column {analysed.column}</span>
          </small>
        )}
        <p>
          {analysed ? commentOn(analysed, analysis, game) : 'Step forward to see what each move was worth.'}
        </p>
      </div>
      {mistakes.length > 0 ? (
        <div class="row even">
          {step(
            'Previous mistake',
            mistakes.findLast((other) => other < move),
          )}
          {step(
            'Next mistake',
            mistakes.find((other) => other > move),
          )}
        </div>
      ) : (
        movesJudged('unknown', analysis.moves).length === 0 && (
          <small class="muted">No move gave up a win or a draw.</small>
        )
      )}
    </div>
  );
}
