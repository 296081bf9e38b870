import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ConnectionError, isProblem, type VoidReason } from '#client';
import { useAction } from '../../state/use-action.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { admin } from '../admin.js';
import { NoteField } from '../notes.js';
import { ReasonSelect } from '../reason-select.js';
import { GamesById } from './games-by-id.js';
import { hasGrown, type Preview } from './void-preview.js';

interface Props {
  readonly preview: Preview;
  /** One for the preview, so that sending it again gives the whole answer and voids nothing twice. */
  readonly idempotencyKey: string;
  readonly previewAgain: () => void;
}

export function ConfirmVoid({ preview, idempotencyKey, previewAgain }: Props): VNode {
  const { playerId, ...filter } = preview.scope;
  const [reason, setReason] = useState<VoidReason>();
  const [note, setNote] = useState<string>();
  const [isSent, setSent] = useState(false);
  const [voided, setVoided] = useState<readonly string[]>();
  const { run, error, isBusy } = useAction();
  const games = counted(preview.games.length, 'game');

  async function voidAll(reason: VoidReason): Promise<string> {
    const isOutdated = await hasGrown(admin(), preview).catch((failure: unknown) => {
      throw failure instanceof ConnectionError && !isSent
        ? new Error('The server cannot be reached. Nothing was voided.')
        : failure;
    });
    if (isOutdated)
      throw new Error('There are now games that this preview lacks, so it was not sent. Preview again.');

    setSent(true);
    const reply = await admin()
      .voidGames(playerId, { ...filter, reason, note, idempotencyKey })
      .catch((failure: unknown) => {
        // A note that is refused can be put right.
        if (isProblem(failure, 'invalid-request')) setSent(false);
        throw failure;
      });
    setVoided(reply.games);
    return outcomeText(reply.games, preview);
  }
  const send = (): void => reason && run(`Voiding ${games}…`, () => voidAll(reason));

  if (voided)
    return (
      <>
        <p class="verdict good">{outcomeText(voided, preview)} Each can be restored from its audit.</p>
        <GamesById key="voided" ids={voided} />
      </>
    );
  return (
    <>
      <p class="note" role="status">
        {isBusy && `Voiding ${games}…`}
        {!isBusy &&
          isSent &&
          `Some or all of ${games} may be voided. Send it again to find out and finish: none is voided twice.`}
        {!isBusy && !isSent && `This would void ${games}. Any that finish from now on are left alone.`}
      </p>
      <Failure error={error} />
      <div class="row">
        {isSent ? (
          <button class="primary" aria-disabled={isBusy} onClick={send}>
            Send it again
          </button>
        ) : (
          <ConfirmButton
            label={`Void ${games}`}
            question={`Take ${games} out of the ranking?`}
            isReady={reason !== undefined}
            onConfirm={send}
          >
            <ReasonSelect value={reason} onValue={setReason} />
            <NoteField value={note} onValue={setNote} />
            <p>They can be restored only one at a time.</p>
          </ConfirmButton>
        )}
        {!isBusy && <button onClick={previewAgain}>Preview again</button>}
      </div>
      <GamesById ids={preview.games} />
    </>
  );
}

function outcomeText(voided: readonly string[], { games }: Preview): string {
  const others = games.length - voided.length;
  return `Voided ${counted(voided.length, 'game')}.${others > 0 ? ` The other ${others} had been voided meanwhile.` : ''}`;
}
