import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ConnectionError, isProblem } from '#client';
import { SHARED_IDLE_MINUTES } from '#contract';
import { me } from '../state/accounts.js';
import { useClub } from '../state/club.js';
import { type Credential, signInWith } from '../state/credentials.js';
import { openedLink } from '../state/links.js';
import { signedInAs } from '../state/session.js';
import { useAction } from '../state/use-action.js';
import { isRefusal } from '../state/use-read.js';
import { DeviceQuestion } from '../ui/device-question.js';
import { Card, Page } from '../ui/page.js';
import { SignInButton } from '../ui/sign-in-button.js';
import { Failure } from '../ui/states.js';
import { CodeForm } from './code-form.js';
import { OwnAccount } from './own-account.js';

export function AccountPage(): VNode {
  const club = useClub();
  const lead = me.value?.shared
    ? `You are signed in only in this tab, until it is idle for ${SHARED_IDLE_MINUTES} minutes.`
    : 'Your code signs you in on any device.';
  return (
    <Page title={me.value ? 'Your account' : 'Sign in'} lead={lead}>
      <div class="narrow stack">
        <OpenedLink />
        {me.value && <OwnAccount key={me.value.id} account={me.value} />}
        {!me.value && club?.issuer && (
          <Card title="Use the club’s sign-in">
            <p class="muted">It works on any device, and your other devices stay signed in.</p>
            <SignInButton />
          </Card>
        )}
        <Card key={`code ${me.value?.id}`} title={me.value ? 'Sign in as somebody else' : 'Type your code'}>
          <CodeForm />
          {!me.value && (
            <p class="muted">
              It is on your card. Or make one on this page on your other device, or ask an organiser.{' '}
              {club?.registration !== 'admin' && (
                <>
                  New here? Just <a href="#/">type a name and play</a>.
                </>
              )}
            </p>
          )}
        </Card>
      </div>
    </Page>
  );
}

function OpenedLink(): VNode {
  const [answered, setAnswered] = useState<{ link: Credential; shared: boolean }>();
  const { run, error } = useAction({ changes: 'nothing' });
  const link = openedLink.value;

  function follow(followed: Credential, shared: boolean): void {
    openedLink.value = null;
    setAnswered({ link: followed, shared });
    run('Signing in…', async () => {
      const account = await signInWith(followed, shared);
      setAnswered(undefined);
      return signedInAs(account);
    });
  }

  if (link)
    return (
      <DeviceQuestion
        onAnswer={(shared) => follow(link, shared)}
        onCancel={() => (openedLink.value = null)}
      />
    );
  const mayPass = error instanceof ConnectionError || (isProblem(error) && !isRefusal(error));
  return answered ? (
    <Failure error={error} retry={mayPass ? () => follow(answered.link, answered.shared) : undefined} />
  ) : (
    <></>
  );
}
