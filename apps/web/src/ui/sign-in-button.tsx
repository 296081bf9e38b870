import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { me } from '../state/accounts.js';
import { useProvider } from '../state/club.js';
import { beginSignIn } from '../state/sign-in.js';
import { useAction } from '../state/use-action.js';
import { DeviceQuestion } from './device-question.js';
import { sentenceFor } from './error-sentence.js';

interface Props {
  readonly verb?: string;
  /** The player who is signed in, who has said already whose device this is. */
  readonly isLinking?: boolean;
}

/** It leads to the club's provider. Nothing, if there is none. */
export function SignInButton({ verb = 'Sign in with', isLinking = false }: Props): VNode | null {
  const provider = useProvider();
  const { run, error } = useAction({ changes: 'nothing' });
  const [isAsking, setAsking] = useState(false);
  if (!provider) return null;

  const going = `Going to ${provider}…`;
  function begin(shared: boolean): void {
    setAsking(false);
    run(going, () => beginSignIn(shared, isLinking).then(() => going));
  }
  return (
    <>
      <button
        type="button"
        class="provider"
        onClick={() => (isLinking && me.value ? begin(me.value.shared === true) : setAsking(true))}
      >
        {verb} {provider}
      </button>
      {isAsking && <DeviceQuestion onAnswer={begin} onCancel={() => setAsking(false)} />}
      {error !== undefined && (
        <div class="failure" role="alert">
          <p>{sentenceFor(error)}</p>
        </div>
      )}
    </>
  );
}
