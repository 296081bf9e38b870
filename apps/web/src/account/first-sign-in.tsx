import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isProblem, type Registration } from '#client';
import { me } from '../state/accounts.js';
import { useClub } from '../state/club.js';
import { leaveSignIn, linkPlayer, registerPlayer } from '../state/sign-in.js';
import { useAction } from '../state/use-action.js';
import { Form, TextField } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { SignInButton } from '../ui/sign-in-button.js';
import { Failure } from '../ui/states.js';
import { Name } from '../ui/words.js';
import { TokenForm } from './token-form.js';

/** It always asks, since whoever is signed in here may be the last person who used the computer. */
export function FirstSignIn({ ticket, token }: { ticket: string; token: string }): VNode {
  const registration = useClub()?.registration;
  return (
    <Page
      title="Who are you here?"
      lead="The provider knows you, but no player is linked to that account yet."
      actions={<button onClick={leaveSignIn}>Not now</button>}
    >
      <div class="narrow stack">
        {me.value && <Link key={me.value.id} account={me.value} ticket={ticket} />}
        {registration === 'open' && <PickName ticket={ticket} token={token} />}
        <Card title={me.value ? 'I am another player' : 'I have a token'}>
          <p class="muted">
            {registration === 'admin'
              ? 'Only an admin registers players in this club. Paste the token that an admin gave you, or open the sign-in link in another tab. Then link that player here.'
              : 'If you have played here before, paste your token or sign-in link. Then link that player here.'}
          </p>
          <TokenForm />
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
      <TicketFailure error={error} />
    </Card>
  );
}

function PickName({ ticket, token }: { ticket: string; token: string }): VNode {
  const [name, setName] = useState('');
  const { run, error } = useAction();
  return (
    <Card title="I am new here">
      <Form onSubmit={() => run(`Registering ${name}…`, () => registerPlayer(name, token, ticket))}>
        <TextField label="Pick a name" value={name} onValue={setName} autoComplete="nickname" required />
        <button class="primary">Register</button>
      </Form>
      <TicketFailure error={error} />
    </Card>
  );
}

function TicketFailure({ error }: { error: unknown }): VNode {
  return (
    <>
      <Failure error={error} />
      {isProblem(error, 'sign-in-failed', 'already-linked') && <SignInButton verb="Start again with" />}
    </>
  );
}
