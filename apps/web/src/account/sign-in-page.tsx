import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { attempt, finishSignIn, leaveSignIn } from '../state/sign-in.js';
import { isGoingToProvider } from '../state/stored.js';
import { useAction } from '../state/use-action.js';
import { Card, Page } from '../ui/page.js';
import { SignInButton } from '../ui/sign-in-button.js';
import { Failure } from '../ui/states.js';
import { FirstSignIn } from './first-sign-in.js';

const NOT_BEGUN = new Error(
  'No sign-in is under way in this tab. It was begun in another tab or browser, or has ended already.',
);

/** Where the provider sends the browser back to. */
export function SignInPage(): VNode {
  const { run, error, isBusy } = useAction({ changes: 'nothing' });
  const finish = (): void => run('Signing in…', finishSignIn);
  const { answer, ticket, isLinking } = attempt.value ?? {};
  useEffect(() => (answer ? finish() : undefined), []);

  if (attempt.value && ticket) return <FirstSignIn attempt={attempt.value} ticket={ticket} />;
  return (
    <Page title="Sign in">
      <div class="narrow">
        {isBusy || isGoingToProvider.value || (answer && error === undefined) ? (
          <p class="note" role="status">
            {isGoingToProvider.value ? 'Going to the provider…' : 'Checking the provider’s answer…'}
          </p>
        ) : (
          <Card title="This has signed nobody in">
            <Failure error={error ?? NOT_BEGUN} retry={answer ? finish : undefined} />
            <SignInButton verb="Start again with" isLinking={isLinking} />
            <button onClick={leaveSignIn}>Not now</button>
          </Card>
        )}
      </div>
    </Page>
  );
}
