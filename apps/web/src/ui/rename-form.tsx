import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../state/use-action.js';
import { Form, TextField } from './fields.js';
import { Failure } from './states.js';

interface Props {
  readonly label: string;
  readonly name: string;
  /** Resolves with the name as it is kept. */
  readonly rename: (name: string) => Promise<string | null>;
}

/** It follows the name until something is typed, so that it never puts back one that was changed elsewhere. */
export function RenameForm({ label, name, rename }: Props): VNode {
  const [typed, setTyped] = useState<string>();
  const { run, error } = useAction({ occasion: name });

  async function submit(): Promise<string> {
    if (typed === undefined || typed === name) return 'Type the new name first.';
    const kept = await rename(typed);
    setTyped(undefined);
    return `${name} is now ${kept ?? typed}.`;
  }

  return (
    <>
      <Form onSubmit={() => run('Renaming…', submit)}>
        <TextField label={label} value={typed ?? name} onValue={setTyped} required />
        <button>Rename</button>
      </Form>
      <Failure error={error} />
    </>
  );
}
