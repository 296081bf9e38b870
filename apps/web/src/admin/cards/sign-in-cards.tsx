import type { VNode } from 'preact';
import type { Registration } from '#client';
import { linkTo } from '../../state/route.js';
import { useAction } from '../../state/use-action.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { CopyField } from '../../ui/copy-field.js';
import { Card } from '../../ui/page.js';
import { QrCode } from '../../ui/qr-code.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { issued, useIssued } from './issued.js';

/** While they are on the page, printing it prints only them. */
export function SignInCards(): VNode | null {
  const players = useIssued();
  const { run, error } = useAction({ changes: 'nothing' });
  if (players.length === 0) return null;

  const download = async (): Promise<string> => (await import('./download-csv.js')).downloadCsv(players);

  return (
    <Card
      title={`${counted(players.length, 'sign-in card')} to hand over`}
      actions={
        <div class="row">
          <button class="primary" onClick={() => print()}>
            Print
          </button>
          <button onClick={() => run('Preparing the file…', download)}>Download CSV</button>
          <ConfirmButton label="Clear" question="Forget these links?" onConfirm={() => (issued.value = [])} />
        </div>
      }
    >
      <p class="muted">
        Print, download or copy them before you lock or close this tab: they cannot be shown again.
      </p>
      <Failure error={error} />
      <ul class="sign-in-cards" aria-label="Sign-in cards">
        {players.map((player) => (
          <SignInCard key={player.id} {...player} />
        ))}
      </ul>
    </Card>
  );
}

function SignInCard({ name, token }: Registration): VNode {
  const link = linkTo(`account?token=${token}`);
  return (
    <li>
      <QrCode label={`QR code of ${name}`} text={link} />
      <strong>
        <bdi>{name}</bdi>
      </strong>
      <CopyField label={`Sign-in link of ${name}`} text={link} />
      <p class="on-paper">Scan the code to sign in to Fourfold. Whoever has this card can play as you.</p>
      <code class="on-paper">{link}</code>
    </li>
  );
}
