import type { ComponentChildren, VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';

interface Props {
  readonly label: string;
  readonly question: string;
  readonly onConfirm: () => void;
  /** Whether the dialog's fields have all that is needed. */
  readonly isReady?: boolean;
  readonly children?: ComponentChildren;
}

/** For what cannot be taken back. */
export function ConfirmButton({ label, question, onConfirm, isReady = true, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const close = (): void => dialog.current?.close();

  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        {label}
      </button>
      <dialog ref={dialog} aria-labelledby={id}>
        <div class="stack">
          <h2 id={id}>{question}</h2>
          {children}
          <div class="row end">
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button
              type="button"
              class="danger"
              disabled={!isReady}
              onClick={() => {
                close();
                onConfirm();
              }}
            >
              {label}
            </button>
          </div>
        </div>
      </dialog>
    </>
  );
}
