import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Accuracy, AnalysedMove, Game } from '#client';
import { COLORS } from '#rules';
import { useLoad } from '../state/use-load.js';
import { Chart } from '../ui/chart.js';
import { Card } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted, Name } from '../ui/words.js';
import { Disc } from './board.js';

interface Props {
  readonly game: Game;
  /** The one that the board shows, to be commented on. Without it there is only each player's accuracy. */
  readonly move?: number;
}

/** Only when asked for, since it takes the server a few seconds. */
export function AnalysisCard(props: Props): VNode {
  const [isWanted, setWanted] = useState(false);
  return (
    <Card
      title="Analysis"
      actions={!isWanted && <button onClick={() => setWanted(true)}>Analyse the game</button>}
    >
      {isWanted && <Findings {...props} />}
    </Card>
  );
}

export function Findings({ game, move }: Props): VNode {
  const load = useLoad((client) => client.analysis(game.id), [game.id]);
  return (
    <Loaded load={load}>
      {({ moves, accuracy }) => {
        const unknown = moves.filter(({ bestColumns }) => bestColumns === null).length;
        if (unknown === moves.length)
          return (
            <Empty title="No move could be solved">The board is too large, or the game too short.</Empty>
          );
        const forRed = moves.map(({ color, after }) => after && (color === 'red' ? after : -after));

        return (
          <>
            {move !== undefined && (
              <>
                <p class="message" role="status">
                  {comment(moves[move - 1])}
                </p>
                <Chart
                  title="Value with best play"
                  plot={{
                    kind: 'line',
                    axis: 'Move',
                    labels: moves.map((analysed) => String(analysed.move)),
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
                  <Name player={game.players[color]} /> {accuracyText(accuracy[color])}
                </span>
              </p>
            ))}
            {unknown > 0 && (
              <small class="muted">
                Not solved in time, and not counted: the first {counted(unknown, 'move')}.
              </small>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function accuracyText({ best, choices }: Accuracy): string {
  if (choices === 0) return 'had no choice in the moves that were solved.';
  return `chose a best move in ${best} of ${counted(choices, 'choice')} (${Math.round((100 * best) / choices)}%).`;
}

function comment(analysed: AnalysedMove | undefined): string {
  if (!analysed) return 'Move the slider to see what each move was worth.';
  const { move, color, column, before, after, bestColumns, threwAway } = analysed;
  const played = `Move ${move}, ${color} in column ${column},`;
  if (!threwAway) return `${played} was not solved in time.`;
  if (before === after) return `${played} was a best move.`;
  const verdict = threwAway === 'nothing' ? 'kept the result' : `threw away a ${threwAway}`;
  return `${played} ${verdict}.${bestColumns ? ` Best: ${bestColumns.join(' or ')}.` : ''}`;
}
