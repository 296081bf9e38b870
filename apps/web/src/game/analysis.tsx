import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Analysis, Color, FourfoldClient, Game } from '#client';
import { COLORS, isSolvable } from '#rules';
import { readingToken } from '../state/accounts.js';
import { type Read, useRead } from '../state/use-read.js';
import { Chart } from '../ui/chart.js';
import { Card } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted, listed, Name } from '../ui/words.js';
import { Disc } from './board.js';

interface Analysing {
  readonly isWanted: boolean;
  readonly start: () => void;
  readonly read: Read<Analysis>;
  /** How many games the server takes first, once it has said. */
  readonly ahead?: number;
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

export function AnalysisCard({ game, analysing }: { game: Game; analysing: Analysing }): VNode {
  const { isWanted, start } = analysing;
  return (
    <Card title="Analysis" actions={!isWanted && <button onClick={start}>Analyse the game</button>}>
      {isWanted && <Findings game={game} analysing={analysing} hasChart />}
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
  hasChart,
}: {
  game: Game;
  analysing: Analysing;
  hasChart?: boolean;
}): VNode {
  if (!read.value && read.error === undefined)
    return (
      <p class="muted" role="status">
        {waitingText(ahead)}
      </p>
    );
  return <Loaded read={read}>{(analysis) => <Summary {...{ game, analysis, hasChart }} />}</Loaded>;
}

function waitingText(ahead: number | undefined): string {
  if (ahead === undefined) return 'Asking for the analysis…';
  if (ahead === 0) return 'Analysing the game. This takes a few seconds…';
  return `Waiting for your turn, with about ${counted(ahead, 'game')} ahead of yours. Stay on this page to keep your place.`;
}

function Summary({
  game,
  analysis,
  hasChart,
}: {
  game: Game;
  analysis: Analysis;
  hasChart?: boolean;
}): VNode {
  const { moves } = analysis;
  if (moves.every(({ outcomeBefore }) => !outcomeBefore))
    return <Empty title="No move could be solved">The game ended too early for a board of this size.</Empty>;

  const unscored = moves.filter(({ bestColumns }) => bestColumns === null).length;
  const forRed = moves.map(({ color, after }) => after && (color === 'red' ? after : -after));
  return (
    <>
      {hasChart && unscored < moves.length && (
        <>
          <Chart
            title="Value with best play"
            plot={{
              kind: 'line',
              axis: 'Move',
              labels: moves.map(({ move }) => String(move)),
              series: [{ label: 'Value for red', data: forRed }],
            }}
          />
          <small class="muted">
            With best play, red wins above 0 and green below. The further from 0, the sooner.
          </small>
        </>
      )}
      {COLORS.map((color) => (
        <p key={color} class="contender">
          <Disc color={color} />
          <span>
            <Name player={game.players[color]} /> {accuracyText(analysis, color)}
          </span>
        </p>
      ))}
      {unscored > 0 && (
        <small class="muted">
          Not scored: the first {unscored > 1 ? counted(unscored, 'move') : 'move'}
          {game.openingDiscs > 0 && `, of which the opening gave ${game.openingDiscs}`}.
        </small>
      )}
    </>
  );
}

/** Mistakes come first: those of the opening have no score, and so are not in the accuracy. */
function accuracyText({ accuracy, moves }: Analysis, player: Color): string {
  const own = moves.filter(({ color }) => color === player);
  const mistakes = own.filter(({ betterColumn }) => betterColumn).map(({ move }) => move);
  const which = `${mistakes.length > 1 ? 'moves' : 'move'} ${listed(mistakes, 'and')}`;
  const verdict =
    mistakes.length > 0 ? `gave up a win or a draw in ${which}.` : 'gave up no win or draw that was found.';

  const { best, choices } = accuracy[player];
  if (choices === 0) return verdict;
  const lost = own.filter(({ hadChoice, outcomeBefore }) => hadChoice && outcomeBefore === 'loss');
  const when = lost.length > 0 ? ` The game was already lost in ${lost.length} of them.` : '';
  return `${verdict} Best moves: ${best} of ${counted(choices, 'scored choice')} (${Math.round((100 * best) / choices)}%).${when}`;
}
