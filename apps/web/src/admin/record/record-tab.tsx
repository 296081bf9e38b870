import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '#client';
import { useAction } from '../../state/use-action.js';
import { Select } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Failure } from '../../ui/states.js';
import { Day, isolateNames, termsText } from '../../ui/words.js';
import { amend, type Draft, draft } from './draft.js';
import { MoveEntry } from './move-entry.js';
import { playOut } from './play-out.js';
import { RecordFields } from './record-fields.js';
import { saveRecord } from './save-record.js';

export function RecordTab(): VNode {
  const [last, setLast] = useState<Game>();
  const { unanswered, rated } = draft.value;
  const { run, error, isBusy } = useAction();
  const played = playOut(draft.value);
  const isInDoubt = unanswered !== null && !isBusy;

  async function save(): Promise<string> {
    setLast(undefined);
    const game = await saveRecord();
    setLast(game);
    if (game.rated || rated === 'no') return 'The game is recorded.';
    const cause =
      game.moves.length < 2 ? 'it ended before both had moved' : 'the club does not rate this board';
    return `The game is recorded as unrated, since ${cause}.`;
  }

  return (
    <div class="split record">
      <Card title="Record a game played elsewhere">
        <RecordFields />
      </Card>
      <Card title="Moves">
        {played instanceof Error ? <Failure error={played} /> : <MoveEntry played={played} />}
        {!(played instanceof Error) && !played.winner && <Result />}
        {isInDoubt && (
          <p class="note" role="status">
            This game may have been recorded. Send it again to make sure: that cannot record it twice.
          </p>
        )}
        <Failure error={error} />
        <button
          class="primary"
          aria-disabled={isBusy}
          // The second half of a double click would find the form empty, and complain of that.
          onClick={({ detail: clicks }) => clicks < 2 && run('Recording the game…', save)}
        >
          {isInDoubt ? 'Send it again' : 'Record the game'}
        </button>
        {last && <Recorded game={last} />}
      </Card>
    </div>
  );
}

function Result(): VNode {
  const { first, second, winner, unanswered } = draft.value;
  return (
    <fieldset class="bare" disabled={unanswered !== null}>
      <Select<Draft['winner']>
        label="Result, if the game stopped here"
        value={winner}
        onValue={(value) => amend({ winner: value })}
        options={[
          ['', 'Not chosen'],
          ['first', `A win for ${first?.name ?? 'the first player'}`],
          ['second', `A win for ${second?.name ?? 'the second player'}`],
          ['draw', 'A draw'],
        ]}
      />
    </fieldset>
  );
}

function Recorded({ game }: { game: Game }): VNode {
  return (
    <div class="note">
      <p>
        {isolateNames(game.message, game)} <a href={`#/games/${game.id}`}>See the game</a>
      </p>
      <small>
        {termsText(game)} · Played on <Day at={game.createdAt} />
      </small>
    </div>
  );
}
