import type { VNode } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { SHARED_IDLE_MINUTES } from '#contract';
import { me } from '../state/accounts.js';
import { Checkbox } from './fields.js';
import { WayBack } from './way-back.js';
import { Name } from './words.js';

interface Props {
  readonly onAnswer: (shared: boolean) => void;
  readonly onCancel: () => void;
}

/** Before each sign-in. The safe answer has the focus. */
export function DeviceQuestion({ onAnswer, onCancel }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onCancel}>
      <div class="stack">
        <h2 id={id}>Is this device your own?</h2>
        <div class="ways">
          <button type="button" class="whole" onClick={() => onAnswer(true)}>
            No, others use it
            <small>Stay signed in only in this tab, until it is idle for {SHARED_IDLE_MINUTES} minutes</small>
          </button>
          <button type="button" class="whole" onClick={() => onAnswer(false)}>
            Yes, it is mine<small>Stay signed in until you sign out</small>
          </button>
        </div>
        {me.value && (
          <>
            <p>
              This takes the place of <Name player={me.value} />, who is signed in here.
            </p>
            <WayBack account={me.value} />
          </>
        )}
        <div class="row end">
          <button type="button" onClick={onCancel}>
            Not now
          </button>
        </div>
      </div>
    </dialog>
  );
}

/** The same question for a newcomer, who need not answer it. */
export function SharedCheckbox(props: { value: boolean; onValue: (shared: boolean) => void }): VNode {
  return <Checkbox label="Others use this device: remember me only in this tab" {...props} />;
}
