import type { AnalysedMove, Analysis, Game } from '#client';
import { opponentOf } from '#rules';
import { listed } from '../ui/words.js';

export type Verdict = 'good' | 'mistake' | 'lost' | 'given' | 'unknown';

export function verdictOn({ given, outcomeBefore, threwAway }: AnalysedMove): Verdict {
  if (given) return 'given';
  if (!threwAway) return 'unknown';
  if (threwAway !== 'nothing') return 'mistake';
  return outcomeBefore === 'loss' ? 'lost' : 'good';
}

/** The numbers of those with this verdict. */
export function movesJudged(verdict: Verdict, moves: readonly AnalysedMove[]): number[] {
  return moves.filter((analysed) => verdictOn(analysed) === verdict).map(({ move }) => move);
}

/** What a move did to the result of best play. */
export function commentOn(analysed: AnalysedMove, { turningPoint }: Analysis, game: Game): string {
  const { move, color, before, after, bestColumns, outcomeBefore, betterColumn } = analysed;
  const otherColumns = before !== after && bestColumns ? `Column ${listed(bestColumns, 'or')}` : undefined;

  if (analysed.given) return `Move ${move} was given, so it is not judged.`;
  if (!outcomeBefore) return `Move ${move} could not be solved in time, so its worth is unknown.`;
  if (betterColumn) {
    const isDecisive = move === turningPoint?.move && game.result?.winner === opponentOf(color);
    return `Move ${move} ${harmOf(analysed, isDecisive)}. Column ${betterColumn} would have kept the ${outcomeBefore}.`;
  }
  if (outcomeBefore === 'draw') return `Move ${move} kept the draw.`;
  if (outcomeBefore === 'loss') {
    const resistance = otherColumns ? ` ${otherColumns} would have held out longer.` : '';
    return `The game was already lost for ${color} before move ${move}.${resistance}`;
  }
  if (move === game.moves.length && game.result?.reason === 'line') return `Move ${move} won the game.`;
  return `Move ${move} kept the win.${otherColumns ? ` ${otherColumns} would have won sooner.` : ''}`;
}

/** A mistake that the opponent gave back, or that the result went against, did not lose the game. */
function harmOf({ outcomeBefore, outcomeAfter }: AnalysedMove, isDecisive: boolean): string {
  if (outcomeAfter === 'draw') return 'gave up the win';
  return isDecisive ? 'lost the game' : `turned a ${String(outcomeBefore)} into a loss`;
}
