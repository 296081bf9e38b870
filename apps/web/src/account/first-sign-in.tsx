import type { VNode } from 'preact';
import { type Registration } from '#client';
import { me } from '../state/accounts.js';
import { useClub } from '../state/club.js';
import { type Attempt, leaveSignIn, linkPlayer, registerPlayer } from '../state/sign-in.js';
import { useAction } from '../state/use-action.js';
import { useFieldText } from '../state/typed-secrets.js';
import { Form, TextField } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { SignInButton } from '../ui/sign-in-button.js';
import { Failure } from '../ui/states.js';
import { WayBack } from '../ui/way-back.js';
import { Name } from '../ui/words.js';
import { CodeForm } from './code-form.js';

interface Props {
  readonly attempt: Attempt;
  readonly ticket: string;
}

/** It always asks, since whoever is signed in here may be the last person who used the computer. */
export function FirstSignIn({ attempt, ticket }: Props): VNode {
  const registration = useClub()?.registration;
  return (
    <Page
      title="Who are you here?"
      lead="The provider knows you, but no player is linked to that account yet."
      actions={<button onClick={leaveSignIn}>Not now</button>}
    >
      <div class="narrow stack">
        <Card title="The account to link">
          <p>
            You signed in at the provider
            {attempt.account && (
              <>
                {' '}
                as{' '}
                <strong>
                  <bdi>{attempt.account}</bdi>
                </strong>
              </>
            )}
            . If that account is not yours, start again.
          </p>
          <SignInButton verb="Start again with" isLinking={attempt.isLinking} />
        </Card>
        {me.value && <Link key={me.value.id} account={me.value} ticket={ticket} />}
        {registration === 'open' && <PickName attempt={attempt} ticket={ticket} />}
        <Card title={me.value ? 'I am another player' : 'I have a code'}>
          <p class="muted">
            {registration === 'admin'
              ? 'Only an admin registers players in this club. Type the code on your card. Then link that player here.'
              : 'If you have played here before, type your code. Then link that player here.'}
          </p>
          <CodeForm shared={attempt.shared} />
        </Card>
      </div>
    </Page>
  );
}

function Link({ account, ticket }: { account: Registration; ticket: string }): VNode {
  const { run, error } = useAction();
  return (
    <Card title="Link the player in this browser">
      <p>
        <Name player={account} /> is signed in here. Link them only if that is you: your sign-in will then
        play as them, on any device.
      </p>
      <button
        class="primary"
        onClick={() => run(`Linking ${account.name}…`, () => linkPlayer(account, ticket))}
      >
        I am <Name player={account} />: link
      </button>
      <Failure error={error} />
    </Card>
  );
}

function PickName({ attempt, ticket }: Props): VNode {
  const [name, setName] = useFieldText('name');
  const { run, error } = useAction();
  return (
    <Card title="I am new here">
      {me.value && (
        <p class="muted">
          A new player takes the place of <Name player={me.value} /> in this browser.
        </p>
      )}
      {me.value && <WayBack account={me.value} />}
      <Form onSubmit={() => run(`Registering ${name}…`, () => registerPlayer(name, attempt, ticket))}>
        <TextField label="Pick a name" value={name} onValue={setName} autoComplete="nickname" required />
        <button class="primary">Register</button>
      </Form>
      <Failure error={error} />
    </Card>
  );
}
