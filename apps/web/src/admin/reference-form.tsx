import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../state/use-action.js';
import { remember } from '../state/use-read.js';
import { Form, TextField } from '../ui/fields.js';
import { Failure } from '../ui/states.js';
import { admin, mayActAs } from './admin.js';

export function ReferenceForm({
  id,
  name,
  reference = '',
}: {
  id: string;
  name: string;
  reference?: string;
}): VNode | null {
  const [typed, setTyped] = useState<string>();
  const { run, error } = useAction({ occasion: typed });
  if (!mayActAs('organiser'))
    return reference ? (
      <p>
        Reference: <bdi>{reference}</bdi>
      </p>
    ) : null;

  async function save(): Promise<string> {
    const wanted = (typed ?? reference).trim();
    await (wanted ? admin().setReference(id, wanted) : admin().removeReference(id));
    remember(['admin', 'player', id], await admin().player(id));
    setTyped((now) => (now === typed ? undefined : now));
    return wanted ? `${name} has the reference ${wanted}.` : `${name} has no reference.`;
  }

  return (
    <>
      <Form onSubmit={() => run('Saving the reference…', save)}>
        <TextField label="Reference" value={typed ?? reference} onValue={setTyped} />
        <button>Save the reference</button>
      </Form>
      <Failure error={error} />
    </>
  );
}
