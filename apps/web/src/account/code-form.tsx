import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { credentialIn, signInWith } from '../state/credentials.js';
import { signedInAs } from '../state/session.js';
import { useAction } from '../state/use-action.js';
import { useFieldText } from '../state/typed-secrets.js';
import { DeviceQuestion } from '../ui/device-question.js';
import { Form, TextField } from '../ui/fields.js';
import { Failure } from '../ui/states.js';

/** It asks whose device this is, unless it is told. */
export function CodeForm({ shared }: { shared?: boolean }): VNode {
  const [text, setText] = useFieldText('secret');
  const [isAsking, setAsking] = useState(false);
  const { run, error } = useAction({ changes: 'nothing' });
  useLayoutEffect(() => setAsking(false), [text]);

  function submit(isShared: boolean): void {
    setAsking(false);
    run('Signing in…', async () => {
      const account = await signInWith(credentialIn(text), isShared);
      setText('');
      return signedInAs(account);
    });
  }
  function cancel(): void {
    setAsking(false);
    setText('');
  }

  return (
    <>
      <Form onSubmit={() => (shared === undefined ? setAsking(true) : submit(shared))}>
        <TextField
          label="Code, link or token"
          placeholder="XXXXX-XXXXX-XXXXX"
          value={text}
          onValue={setText}
          required
        />
        <button class="primary">Sign in</button>
      </Form>
      {isAsking && <DeviceQuestion onAnswer={submit} onCancel={cancel} />}
      <Failure error={error} />
    </>
  );
}
