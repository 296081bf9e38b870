import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Game, isProblem, type Pairing, type ResultRequest, type Tournament } from '#client';
import { nameText } from '#contract';
import { admin } from '../../admin/admin.js';
import { NoteField } from '../../admin/notes.js';
import { reader } from '../../state/accounts.js';
import { Failure } from '../../ui/states.js';
import { Name } from '../../ui/words.js';
import { pointsText, resultText } from '../wording.js';
import { GameEntry } from './game-entry.js';
import { Outcomes } from './outcomes.js';
import { gamesOf, mayStayOpen } from './pairing-games.js';
import { RecordedByHand } from './recorded-by-hand.js';
import { UndoQuestion } from './undo-question.js';
import { useAttempt } from './use-attempt.js';

interface Props {
  readonly tournament: Tournament;
  readonly pairing: Pairing;
}

type Saving = Props & { readonly onSave: (result: ResultRequest) => void };

/** What the service wants to know before it takes a result. */
type Question = { readonly undone: readonly Pairing[] } | { readonly byHand: readonly Game[] };

export function ResultDialog({ tournament, onClose, ...opened }: Props & { onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [pairing, setPairing] = useState(opened.pairing);
  const [note, setNote] = useState<string>();
  const [question, setQuestion] = useState<Question & { result: ResultRequest }>();
  const { attempt, isBusy, error, retry } = useAttempt(question);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function save(given: ResultRequest, replaced?: Game): void {
    const result = { ...given, note };
    attempt('Saving the result…', result, async (key) => {
      try {
        if (replaced) await admin().voidGame(replaced.id, 'mistake');
        const saved = await admin().setResult(tournament.id, pairing.id, { ...result, ...key });
        // It stays for the next game.
        if (saved.finished || saved.results.length <= pairing.results.length) dialog.current?.close();
        setPairing(saved);
        setNote(undefined);
        setQuestion(undefined);
        return outcomeText({ tournament, pairing }, saved, result);
      } catch (failure) {
        if (!dialog.current?.open) throw failure;
        setQuestion({ result, ...(await questionIn(failure)) });
        return undefined;
      }
    });
  }
  const { first, second, round } = pairing;
  const props = { tournament, pairing, onSave: save };
  const noteField = <NoteField value={note} onValue={setNote} />;

  return (
    <dialog ref={dialog} class="result-dialog" aria-labelledby={id} onClose={onClose}>
      <div class="stack">
        <h2 id={id}>
          Round {round}: <Name player={first} />{' '}
          {second ? (
            <>
              against <Name player={second} />
            </>
          ) : (
            'has a bye'
          )}
        </h2>
        {question && 'byHand' in question && (
          <RecordedByHand
            games={question.byHand}
            onSame={(game) => save(question.result, game)}
            onAnother={() => save({ ...question.result, recordAnyway: true })}
          />
        )}
        {question && 'undone' in question && (
          <UndoQuestion
            undone={question.undone}
            onUndo={() => save({ ...question.result, cascade: true })}
            onKeep={() => setQuestion(undefined)}
          />
        )}
        <div class="stack" hidden={question !== undefined}>
          <Consequences tournament={tournament} pairing={pairing} />
          {second ? (
            <>
              <GameEntry
                key={JSON.stringify(pairing.results)}
                tournament={tournament}
                pairing={{ ...pairing, second }}
                onSave={(games) => save({ games })}
                noteField={noteField}
              />
              <Forfeits {...props} />
              <TakeAway {...props} />
            </>
          ) : (
            <>
              {noteField}
              <ByePoints {...props} />
            </>
          )}
        </div>
        <div class="stack foot">
          <Failure error={error} retry={retry} />
          <div class="card-head">
            {/* The dialog covers the page's own notices. */}
            <p class="muted" role="status">
              {isBusy && 'Saving…'}
              {!isBusy &&
                !error &&
                !question &&
                pairing !== opened.pairing &&
                `Game ${pairing.results.length} is saved.`}
            </p>
            <button onClick={() => dialog.current?.close()}>Close</button>
          </div>
        </div>
      </div>
    </dialog>
  );
}

/** Any other failure is thrown again. */
async function questionIn(failure: unknown): Promise<Question> {
  if (isProblem(failure, 'later-rounds-played')) return { undone: failure.problem.pairings ?? [] };
  if (!isProblem(failure, 'ambiguous-game')) throw failure;
  return { byHand: await Promise.all((failure.problem.gameIds ?? []).map((id) => reader.value.game(id))) };
}

function outcomeText({ tournament, pairing }: Props, saved: Pairing, { games, note }: ResultRequest): string {
  const players = `${nameText(saved.first)} against ${saved.second ? nameText(saved.second) : 'nobody'}`;
  const result = resultText(saved);
  if (games?.length === 0)
    return result
      ? `Without a result of yours, ${players} stands at: ${result}.`
      : `${players} has no result now.`;
  // Online, a result that is set takes the place of a played one, even if it is the same.
  const isSame =
    tournament.venue === 'board' && JSON.stringify(saved.results) === JSON.stringify(pairing.results);
  if (isSame) return `That was the result already.${note ? ' The note is in the audit.' : ''}`;
  return `Saved: ${players}, ${result}.`;
}

function Consequences({ tournament, pairing }: Props): VNode | null {
  const { format, rulesEdition, venue, round, status } = tournament;
  const isPast = pairing.round < round;
  const reseats = format === 'knockout' && rulesEdition > 1;
  const sentences = [
    resultText(pairing) && `The result is now: ${resultText(pairing)}.`,
    !pairing.finished && venue === 'online' && 'If you set the game that they are playing, it is cancelled.',
    isPast && reseats && 'If another player goes on, the later pairings on their way are made again.',
    isPast && !reseats && status === 'running' && 'Rounds that are paired already stand.',
  ].filter(Boolean);
  return sentences.length > 0 ? <p class="muted">{sentences.join(' ')}</p> : null;
}

function Forfeits({
  tournament: { gamesPerPairing: games, format, rulesEdition },
  pairing,
  onSave,
}: Saving): VNode {
  const forfeits = [
    { label: `${nameText(pairing.second ?? pairing.first)} forfeits`, score: [games, 0] },
    { label: `${nameText(pairing.first)} forfeits`, score: [0, games] },
    { label: 'Both forfeit', score: [0, 0] },
  ];
  return (
    <details>
      <summary>Somebody stayed away</summary>
      <div class="stack">
        <p class="muted">
          A forfeit is for the whole pairing, in place of any games.{' '}
          {format === 'knockout' && rulesEdition > 1 && 'If both forfeit, neither goes on.'}
        </p>
        <Outcomes
          outcomes={forfeits.map((forfeit) => ({
            ...forfeit,
            onChoose: () => onSave({ score: forfeit.score, forfeit: true }),
          }))}
        />
      </div>
    </details>
  );
}

function TakeAway({ tournament, pairing, onSave }: Saving): VNode | null {
  const games = gamesOf(pairing);
  const isOnline = tournament.venue === 'online';
  // Games that were played online can close the pairing by themselves.
  const mayGo =
    mayStayOpen(tournament, pairing) || (isOnline && pairing.games.length >= tournament.gamesPerPairing);
  if (pairing.results.length === 0 || !mayGo) return null;

  const last = {
    label: `Take game ${games.length} away`,
    onChoose: () => onSave({ games: games.slice(0, -1) }),
  };
  const whole = { label: 'Take the result away', onChoose: () => onSave({ games: [] }) };
  return (
    <details>
      <summary>It was set on the wrong board</summary>
      <div class="stack">
        {isOnline && (
          <p class="muted">Only what an organiser has set goes. Games played online then count.</p>
        )}
        <Outcomes outcomes={games.length > 1 && !isOnline ? [last, whole] : [whole]} />
      </div>
    </details>
  );
}

function ByePoints({ tournament: { gamesPerPairing }, onSave }: Saving): VNode {
  const shares = gamesPerPairing === 1 ? [1, 0.5, 0] : [1, 0.75, 0.5, 0.25, 0];
  const choices = shares.map((share) => share * gamesPerPairing);
  return (
    <Outcomes
      outcomes={choices.map((points) => ({
        label: points === 0 ? 'No points' : `${pointsText(points)} point${points > 1 ? 's' : ''}`,
        onChoose: () => onSave({ score: [points, 0] }),
      }))}
    />
  );
}
