import type { VNode } from 'preact';
import { useProvider } from '../state/club.js';
import { beginSignIn } from '../state/sign-in.js';
import { useAction } from '../state/use-action.js';
import { sentenceFor } from './error-sentence.js';

/** It leads to the club's provider. Nothing, if there is none. */
export function SignInButton({ verb = 'Sign in with' }: { verb?: string }): VNode | null {
  const provider = useProvider();
  const { run, error } = useAction({ changes: 'nothing' });
  if (!provider) return null;

  const going = `Going to ${provider}…`;
  return (
    <>
      <button
        type="button"
        class="provider"
        onClick={() => run(going, () => beginSignIn().then(() => going))}
      >
        {verb} {provider}
      </button>
      {error !== undefined && (
        <div class="failure" role="alert">
          <p>{sentenceFor(error)}</p>
        </div>
      )}
    </>
  );
}
