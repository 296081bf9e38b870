import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Card as Secrets, newCard, newToken } from '#client';
import { cardLink } from '#contract';
import { type Account, amendAccount, clientOf } from '../state/accounts.js';
import { useClub } from '../state/club.js';
import { tokenForCode } from '../state/credentials.js';
import { endToken } from '../state/end-token.js';
import { withNewToken } from '../state/session.js';
import { useAction } from '../state/use-action.js';
import { useFieldText } from '../state/typed-secrets.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { CopyField } from '../ui/copy-field.js';
import { Form, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { QrCode } from '../ui/qr-code.js';
import { Failure } from '../ui/states.js';

interface Props {
  readonly account: Account;
  readonly hasCode: boolean;
  readonly isShared: boolean;
}

export function OwnCard({ account, hasCode, isShared }: Props): VNode {
  const [made, setMade] = useState<Secrets>();
  const publicUrl = useClub()?.publicUrl;
  const { run, error } = useAction({ occasion: account.token });

  async function makeCode(): Promise<string> {
    // The old code may have ended, even if no reply comes.
    setMade(undefined);
    amendAccount(account.id, { code: undefined });
    const card = await clientOf(account).replaceCode(newCard());
    amendAccount(account.id, { code: card.code });
    setMade(card);
    return 'You have a new code, and a link that works once.';
  }

  async function replace(): Promise<string> {
    const { id, name, bot, token: old } = account;
    await withNewToken(
      { request: `replace ${old}`, shared: false, hasCard: true, playerId: id },
      async (token, card) => {
        await clientOf(account).replaceToken(token, card);
        return { id, name, bot };
      },
    );
    return `${name} has a new token and a new code. Other devices must sign in again.`;
  }

  if (isShared)
    return (
      <Card title="Play on another device">
        <p class="muted">
          {hasCode && 'Type your code there. '}Others use this device, so it cannot make a new code or replace
          your tokens. Do that on your own device, or ask an organiser for a card.
        </p>
      </Card>
    );

  const link =
    made &&
    made.code === account.code &&
    cardLink(publicUrl ?? new URL('.', location.href).href, made.linkSecret);
  const make = (): void => run('Making a code…', makeCode);
  return (
    <Card title="Play on another device">
      <p class="muted">
        {hasCode
          ? 'Type your code there. If you have lost it, make a new one.'
          : 'You have no code yet. One signs you in on any device, and here if this browser forgets you.'}
      </p>
      <div class="row">
        {hasCode ? (
          <ConfirmButton label="New code and link" question="Replace your code?" onConfirm={make}>
            <p>Your old code and link stop working, also on a printed card. No device is signed out.</p>
          </ConfirmButton>
        ) : (
          <button class="primary" onClick={make}>
            Get a code
          </button>
        )}
        <ConfirmButton
          label="Replace my token"
          question={`Replace the token of ${account.name}?`}
          onConfirm={() => run('Replacing your token…', replace)}
        >
          <p>
            Every other device and program is signed out, and your code and links stop working. You get a new
            code.
          </p>
        </ConfirmButton>
      </div>
      <Failure error={error} />
      {link && (
        <>
          <CopyField label="Sign-in link, which works once" text={link} />
          <div class="own-qr">
            <QrCode label="The sign-in link as a QR code" text={link} />
          </div>
        </>
      )}
      {hasCode && <ProgramToken key={account.token} account={account} />}
    </Card>
  );
}

/** A program signs in as a device does, so that signing out here does not stop it. */
function ProgramToken({ account }: { account: Account }): VNode {
  const [code, setCode] = useFieldText('secret');
  const [token, setToken] = useState('');
  const { run, error } = useAction();

  async function make(): Promise<void> {
    const player = await tokenForCode(account.code ?? code, newToken(), false);
    setCode('');
    if (player.id !== account.id) {
      await endToken({ ...player, isMadeHere: true });
      throw new Error('That is another player’s code.');
    }
    setToken(player.token);
  }

  return (
    <details>
      <summary>A token for the terminal or a program</summary>
      <div class="stack">
        <Form onSubmit={() => run('Making a token…', make)}>
          {!account.code && <TextField label="Your code" value={code} onValue={setCode} required />}
          <button>Make a token</button>
        </Form>
        <Failure error={error} />
        {token && <CopyField label="Token, shown only now" text={token} />}
      </div>
    </details>
  );
}
