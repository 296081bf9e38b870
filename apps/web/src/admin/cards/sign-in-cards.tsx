import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { opensOnlyHere, signInLink } from '#contract';
import { useAction } from '../../state/use-action.js';
import { useRead } from '../../state/use-read.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { CopyField } from '../../ui/copy-field.js';
import { Card } from '../../ui/page.js';
import { QrCode } from '../../ui/qr-code.js';
import { Failure, Loading } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { issued, type IssuedCard, noteSaved, useIssued } from './issued.js';

export function SignInCards(): VNode | null {
  const cards = useIssued();
  const { value: club, error } = useRead(['club'], (client) => client.club());
  if (cards.length === 0) return null;
  if (!club && !error) return <Loading />;
  return <Sheet cards={cards} appUrl={club?.publicUrl ?? new URL('.', location.href).href} />;
}

/** While they are on the page, printing it prints only them. */
function Sheet({ cards, appUrl }: { cards: readonly IssuedCard[]; appUrl: string }): VNode {
  const { run, error } = useAction({ changes: 'nothing' });
  // No browser tells whether the paper came out, or the dialog was cancelled.
  useEffect(() => {
    const note = (): void => noteSaved(cards);
    addEventListener('afterprint', note);
    return () => removeEventListener('afterprint', note);
  }, [cards]);

  async function download(): Promise<string> {
    const sentence = (await import('./download-csv.js')).downloadCsv(cards, appUrl);
    noteSaved(cards);
    return sentence;
  }

  return (
    <Card
      title={`${counted(cards.length, 'sign-in card')} to hand over`}
      actions={
        <div class="row">
          <button class="primary" onClick={() => print()}>
            Print
          </button>
          <button onClick={() => run('Preparing the file…', download)}>Download CSV</button>
          <ConfirmButton label="Clear" question="Forget these cards?" onConfirm={() => (issued.value = [])}>
            <p>They go on working, and cannot be shown again.</p>
          </ConfirmButton>
        </div>
      }
    >
      {opensOnlyHere(appUrl) && (
        <p class="note">
          <strong>
            These links point at {new URL(appUrl).hostname}, so they open only on this computer.
          </strong>{' '}
          Before you print, start the server with <code>FOURFOLD_PUBLIC_URL</code> set to the address that the
          players use, and reload this tab. The cards stay, and get that address.
        </p>
      )}
      <p class="muted">
        Print, download or copy them before you lock or close this tab: they cannot be shown again. A link
        works once, so do not try it yourself.
      </p>
      <Failure error={error} />
      <ul class="sign-in-cards" aria-label="Sign-in cards">
        {cards.map((card) => (
          <SignInCard key={card.id} card={card} appUrl={appUrl} />
        ))}
      </ul>
    </Card>
  );
}

function SignInCard({ card, appUrl }: { card: IssuedCard; appUrl: string }): VNode {
  const { name, code } = card;
  const link = signInLink(appUrl, card);
  return (
    <li>
      <QrCode label={`QR code of ${name}`} text={link} />
      <strong>
        <bdi>{name}</bdi>
      </strong>
      {code && <code class="card-code">{code}</code>}
      <CopyField label={`Sign-in link of ${name}`} text={link} />
      <p class="on-paper">
        {code ? (
          <>
            Open <b>{appUrl.replace(/^https:\/\/|\/$/g, '')}</b>, choose Sign in, and type this code. Or scan
            the square, which works once.
          </>
        ) : (
          'Scan the square to sign in to Fourfold.'
        )}{' '}
        Keep this card: whoever has it can play as you.
      </p>
    </li>
  );
}
