import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Accuracy, Analysis, Color, FourfoldClient, Game } from '#client';
import { COLORS, isSolvable } from '#rules';
import { readingToken } from '../state/accounts.js';
import { type Read, useRead } from '../state/use-read.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { counted, listed, Name, percentText } from '../ui/words.js';
import { Disc } from './board.js';
import { movesJudged } from './move-comment.js';
import { OutcomeChart } from './outcome-chart.js';

interface Analysing {
  readonly isWanted: boolean;
  readonly start: () => void;
  readonly read: Read<Analysis>;
  /** How many games the server takes first, once it has said. */
  readonly ahead?: number;
}

/** The move that the board shows, and how to show another. */
interface Cursor {
  readonly move: number;
  readonly onMove: (move: number) => void;
}

export function canAnalyse(game: Game): boolean {
  return (
    game.result !== null &&
    game.moves.length > game.openingDiscs &&
    isSolvable(game) &&
    readingToken.value !== undefined
  );
}

/** Only when asked for, since it takes the server a few seconds. */
export function useAnalysis(gameId: string, atOnce = false): Analysing {
  const [isWanted, setWanted] = useState(atOnce);
  const [ahead, setAhead] = useState<number>();
  // Leaving the screen aborts the client's request, which ends the loop and gives up the place.
  async function waitInLine(client: FourfoldClient): Promise<Analysis> {
    setAhead(undefined);
    for (;;) {
      const progress = await client.analysisProgress(gameId);
      if (progress.analysis) return progress.analysis;
      setAhead(progress.ahead);
    }
  }
  const read = useRead(['analysis', gameId], waitInLine, { enabled: isWanted, isFinal: true });
  return { isWanted, start: () => setWanted(true), read, ahead };
}

export function AnalysisCard({
  game,
  analysing,
  ...cursor
}: { game: Game; analysing: Analysing } & Cursor): VNode {
  const { isWanted, start } = analysing;
  return (
    <Card title="Analysis" actions={!isWanted && <button onClick={start}>Analyse the game</button>}>
      {isWanted && <Findings game={game} analysing={analysing} cursor={cursor} />}
    </Card>
  );
}

/** Each player's accuracy, and no more. */
export function Accuracies({ game }: { game: Game }): VNode {
  return <Findings game={game} analysing={useAnalysis(game.id, true)} />;
}

function Findings({
  game,
  analysing: { read, ahead },
  cursor,
}: {
  game: Game;
  analysing: Analysing;
  cursor?: Cursor;
}): VNode {
  if (!read.value && read.error === undefined)
    return (
      <p class="muted" role="status">
        {waitingText(ahead)}
      </p>
    );
  return <Loaded read={read}>{(analysis) => <Summary {...{ game, analysis, cursor }} />}</Loaded>;
}

function waitingText(ahead: number | undefined): string {
  if (ahead === undefined) return 'Asking for the analysis…';
  if (ahead === 0) return 'Analysing the game. This takes a few seconds…';
  return `Waiting for your turn, with about ${counted(ahead, 'game')} ahead of yours. Stay on this page to keep your place.`;
}

function Summary({ game, analysis, cursor }: { game: Game; analysis: Analysis; cursor?: Cursor }): VNode {
  const { moves } = analysis;
  const [given, unknown] = [movesJudged('given', moves), movesJudged('unknown', moves)];
  return (
    <>
      {cursor && <OutcomeChart moves={moves} {...cursor} />}
      {COLORS.map((color) => (
        <p key={color} class="contender">
          <Disc color={color} />
          <span>
            <Name player={game.players[color]} /> {verdictText(analysis, color)}{' '}
            <AccuracyLine {...analysis.accuracy[color]} />
          </span>
        </p>
      ))}
      {COLORS.some((color) => analysis.accuracy[color].choices > 0) && (
        <small class="muted">A move is critical if some column would give up a win or a draw.</small>
      )}
      {given.length + unknown.length > 0 && (
        <small class="muted">
          {given.length > 0 && `${runText(given, 'was', 'were')} given. `}
          {unknown.length > 0 && `${runText(unknown, 'is', 'are')} unknown: the solver ran out of time. `}
          Such moves count for nobody.
        </small>
      )}
    </>
  );
}

/** Given moves come first, and the solver works back from the end, so neither kind has gaps. */
function runText(moves: readonly number[], one: string, many: string): string {
  const [first, last] = [Math.min(...moves), Math.max(...moves)];
  return first === last ? `Move ${first} ${one}` : `Moves ${first} to ${last} ${many}`;
}

function AccuracyLine({ best, choices }: Accuracy): VNode | null {
  if (choices === 0) return null;
  return (
    <small class="accuracy">
      <strong>Accuracy {percentText(best / choices)}</strong>: {best} of {counted(choices, 'critical move')}
    </small>
  );
}

function verdictText({ accuracy, moves }: Analysis, player: Color): string {
  const own = moves.filter(({ color }) => color === player);
  const isSettled = own.every(({ given, critical }) => given ?? critical !== null);
  if (accuracy[player].choices === 0)
    return isSettled
      ? 'made no mistake, and had no move that could change the outcome.'
      : 'has no known accuracy.';

  const mistakes = movesJudged('mistake', own);
  if (mistakes.length === 0) return isSettled ? 'made no mistake.' : 'made no known mistake.';
  return `gave up a win or a draw in ${mistakes.length > 1 ? 'moves' : 'move'} ${listed(mistakes, 'and')}.`;
}
