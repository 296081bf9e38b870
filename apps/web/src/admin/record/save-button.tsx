import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Game, isProblem } from '#client';
import { reader } from '../../state/accounts.js';
import { useAction } from '../../state/use-action.js';
import { Failure } from '../../ui/states.js';
import { Day, isolateNames, termsText } from '../../ui/words.js';
import { CorrectButton } from './correct-button.js';
import { beginNextGame, type Draft, draft } from './draft.js';
import { findSameGame } from './same-game.js';
import { requestFor, saveRecord, today } from './save-record.js';

/** With what came of the last game, or the question that this one raises. */
export function SaveButton(): VNode {
  const entered = draft.value;
  const { correction, unanswered } = entered;
  const [last, setLast] = useState<Game>();
  const [doubt, setDoubt] = useState<{ about: Draft; same: Game }>();
  const { run, error, isBusy } = useAction({ occasion: correction?.gameId });
  const isInDoubt = unanswered !== null && !isBusy;
  const same = doubt?.about === entered && doubt.same;

  async function save(isAnother: boolean): Promise<string | undefined> {
    setLast(undefined);
    const about = draft.value;
    const isBesideTournament = isAnother && same && same.tournamentId !== null;
    const request = about.unanswered ?? {
      ...requestFor(about),
      ...(isBesideTournament && { recordAnyway: true }),
    };
    if (!about.unanswered && !about.correction && !isAnother) {
      const found = await findSameGame(request, about.day ?? today());
      if (draft.value !== about) throw new Error('The form was changed meanwhile, so nothing was recorded.');
      setDoubt(found && { about, same: found });
      if (found) return undefined;
    }
    try {
      const game = await saveRecord(request);
      setLast(game);
      return outcomeText(game, about.rated === 'yes');
    } catch (failure) {
      if (!isProblem(failure, 'ambiguous-game')) throw failure;
      const refused = draft.value;
      setDoubt({ about: refused, same: await reader.value.game(String(failure.problem.gameId)) });
      return undefined;
    }
  }
  // The second half of a double click would find the form empty, or answer a question that nobody has read.
  const onClick =
    (isAnother: boolean) =>
    ({ detail: clicks }: MouseEvent) =>
      clicks < 2 && run(correction ? 'Correcting the game…' : 'Recording the game…', () => save(isAnother));

  if (same)
    return (
      <div class="note stack" role="alert">
        <p>
          <strong>Is this another game?</strong>{' '}
          {same.tournamentId
            ? 'A tournament already has this game of these two, perhaps of that day.'
            : 'These two have this result on that day already.'}
        </p>
        <Recorded game={same} />
        {same.tournamentId && (
          <p>
            If its result is wrong, set it again in{' '}
            <a href={`#/tournaments/${same.tournamentId}`}>the tournament</a>.
          </p>
        )}
        <div class="row">
          <button onClick={({ detail: clicks }) => clicks < 2 && beginNextGame()}>No, it is the same</button>
          <button onClick={onClick(true)}>Yes, record another</button>
        </div>
      </div>
    );
  const label = correction ? 'Save the correction' : 'Record the game';
  return (
    <>
      {isInDoubt && (
        <p class="note" role="status">
          This game may have been {correction ? 'corrected' : 'recorded'}. Send it again to make sure: that
          cannot record it twice.
        </p>
      )}
      <Failure error={error} />
      <button class="primary" aria-disabled={isBusy} onClick={onClick(false)}>
        {isInDoubt ? 'Send it again' : label}
      </button>
      {correction && !unanswered && <button onClick={beginNextGame}>Leave it as it is</button>}
      {last && !correction && (
        <div class="note stack">
          <Recorded game={last} />
          <CorrectButton game={last} />
        </div>
      )}
    </>
  );
}

function outcomeText({ rated, corrects, moves }: Game, shouldCount: boolean): string {
  const done = corrects ? 'corrected' : 'recorded';
  if (rated || !shouldCount) return `The game is ${done}.`;
  const cause = moves.length === 1 ? 'it ended before both had moved' : 'the club does not rate this board';
  return `The game is ${done} as unrated, since ${cause}.`;
}

function Recorded({ game }: { game: Game }): VNode {
  return (
    <div>
      <p>
        {isolateNames(game.message, game)} <a href={`#/games/${game.id}`}>See the game</a>
      </p>
      <small>
        {termsText(game)} · Played on <Day at={game.createdAt} />
      </small>
    </div>
  );
}
