import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Pairing, Tournament } from '#client';
import { admin } from '../../admin/admin.js';
import { useAction } from '../../state/use-action.js';
import { Form, TextField } from '../../ui/fields.js';
import { Failure } from '../../ui/states.js';
import { Name } from '../../ui/words.js';
import { nameOf, resultText, scoreText } from '../wording.js';

interface Props {
  readonly tournament: Tournament;
  readonly pairing: Pairing;
  readonly onClose: () => void;
}

interface Outcome {
  readonly label: string;
  readonly score: [number, number];
  readonly forfeit?: boolean;
}

function outcomesOf({ gamesPerPairing: games }: Tournament, { first, second }: Pairing): Outcome[] {
  if (!second) return [];
  const played = Array.from({ length: 2 * games + 1 }, (_, halves): Outcome => {
    const label = halves === games ? 'Draw' : `${nameOf(halves < games ? first : second)} wins`;
    return { label, score: [games - halves / 2, halves / 2] };
  });
  return [
    ...played,
    { label: `${nameOf(second)} forfeits`, score: [games, 0], forfeit: true },
    { label: `${nameOf(first)} forfeits`, score: [0, games], forfeit: true },
    { label: 'Both forfeit', score: [0, 0], forfeit: true },
  ];
}

export function ResultDialog({ tournament, pairing, onClose }: Props): VNode {
  const { first, second, round, finished } = pairing;
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [typed, setTyped] = useState({ first: '', second: '' });
  const { run, error } = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const save = ({ score, forfeit }: Omit<Outcome, 'label'>): void =>
    run('Saving the result…', async () => {
      const saved = await admin().setResult(tournament.id, pairing.id, { score, forfeit });
      dialog.current?.close();
      return `Saved: ${nameOf(first)} against ${second ? nameOf(second) : 'nobody'}, ${resultText(saved)}.`;
    });
  const pointsOf = (text: string): number => Number(text.replace(',', '.').replace('½', '.5'));

  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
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
        {finished && <p>The result is now: {resultText(pairing)}. Rounds that are paired already stand.</p>}
        {!finished && tournament.venue === 'online' && <p>A game that they are playing is cancelled.</p>}
        {second && tournament.format === 'knockout' && (
          <p>
            With a level score <Name player={first} /> goes through, as the higher seed.
          </p>
        )}
        <div class="outcomes">
          {outcomesOf(tournament, pairing).map((outcome, index) => (
            // The second of a double click on the row may land here.
            <button key={index} onClick={({ detail }) => detail < 2 && save(outcome)}>
              <bdi>{outcome.label}</bdi> <span class="muted">{scoreText(outcome.score)}</span>
            </button>
          ))}
        </div>
        <details open={!second}>
          <summary>Another score</summary>
          <Form onSubmit={() => save({ score: [pointsOf(typed.first), pointsOf(typed.second)] })}>
            {(['first', 'second'] as const).map((seat) => {
              const player = pairing[seat];
              return (
                player && (
                  <TextField
                    key={seat}
                    label={`Points of ${nameOf(player)}`}
                    required
                    value={typed[seat]}
                    onValue={(text) => setTyped((all) => ({ ...all, [seat]: text }))}
                  />
                )
              );
            })}
            <button>Save</button>
          </Form>
        </details>
        <Failure error={error} />
        <div class="row end">
          <button onClick={() => dialog.current?.close()}>Close</button>
        </div>
      </div>
    </dialog>
  );
}
