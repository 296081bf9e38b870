import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { MAX_NOTE_LENGTH } from '#contract';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Failure } from '../ui/states.js';
import { admin, mayActAs } from './admin.js';

interface FieldProps {
  readonly value: string | undefined;
  readonly onValue: (note: string | undefined) => void;
}

export function NoteField({ value = '', onValue }: FieldProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>Note, if any, which only the audit shows</label>
      <textarea
        id={id}
        rows={3}
        dir="auto"
        maxLength={MAX_NOTE_LENGTH}
        value={value}
        onInput={(event) => onValue(event.currentTarget.value || undefined)}
      />
      <small class="muted">
        {value.length} of {MAX_NOTE_LENGTH} characters
      </small>
    </div>
  );
}

/** `position` is that of its event. */
export function Note({ note, position }: { note: string; position: number }): VNode {
  const { run, error } = useAction();

  async function erase(): Promise<string> {
    await admin().eraseNote(position);
    return 'The note is erased.';
  }
  return (
    <div class="written">
      <p dir="auto">{note}</p>
      {mayActAs('admin') && (
        <ConfirmButton
          label="Erase the note"
          question="Erase this note for good?"
          onConfirm={() => run('Erasing the note…', erase)}
        >
          <p>
            What was done, and by whom, stays on record. If several games were voided with it, it goes from
            all.
          </p>
        </ConfirmButton>
      )}
      <Failure error={error} />
    </div>
  );
}
