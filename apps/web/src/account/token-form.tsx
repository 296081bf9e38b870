import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { signedInAs } from '../state/accounts.js';
import { ownerOf } from '../state/tokens.js';
import { useAction } from '../state/use-action.js';
import { Form, TextField } from '../ui/fields.js';
import { Failure } from '../ui/states.js';

export function TokenForm(): VNode {
  const [text, setText] = useState('');
  const { run, error } = useAction({ changes: 'nothing' });

  async function submit(): Promise<string> {
    const owner = await ownerOf(text);
    setText('');
    return signedInAs(owner);
  }

  return (
    <>
      <Form onSubmit={() => run('Signing in…', submit)}>
        <TextField label="Token or sign-in link" placeholder="ff_…" value={text} onValue={setText} required />
        <button class="primary">Sign in</button>
      </Form>
      <Failure error={error} />
    </>
  );
}
