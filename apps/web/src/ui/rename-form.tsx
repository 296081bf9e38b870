import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { tell } from '../state/notices.js';
import { useAction } from '../state/use-action.js';
import { refuseSecretAsName } from '../state/typed-secrets.js';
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
  const [renamedFrom, setRenamedFrom] = useState<string>();
  const { run, error } = useAction({ occasion: name });

  // The name shows that it is done, also if the reply was lost.
  useLayoutEffect(() => {
    if (renamedFrom === undefined || renamedFrom === name) return;
    tell(`${renamedFrom} is now ${name}.`);
    setTyped(undefined);
    setRenamedFrom(undefined);
  }, [name]);

  async function submit(): Promise<string> {
    if (typed === undefined || typed === name) return 'Type the new name first.';
    refuseSecretAsName(typed);
    setRenamedFrom(name);
    return `${name} is now ${(await rename(typed)) ?? typed}.`;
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
