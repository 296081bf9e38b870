import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { linkTo } from '../state/route.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { CopyField } from '../ui/copy-field.js';
import { Card } from '../ui/page.js';
import { useAccount } from './player-by-id.js';

interface Issued {
  readonly id: string;
  readonly name: string;
  readonly token: string;
}

/** The service cannot show a token again, so each stays here until it is cleared, or the tab is locked or reloaded. */
export const issued = signal<readonly Issued[]>([]);

export function noteIssued(link: Issued): void {
  issued.value = [link, ...issued.value];
}

export function dropIssued(playerId: string): void {
  issued.value = issued.value.filter(({ id }) => id !== playerId);
}

export function IssuedLinks(): VNode | null {
  if (issued.value.length === 0) return null;
  return (
    <Card
      title="Sign-in links to hand over"
      actions={
        <ConfirmButton label="Clear" question="Forget these links?" onConfirm={() => (issued.value = [])} />
      }
    >
      <p class="muted">Copy them before you reload or lock this tab: they cannot be shown again.</p>
      {issued.value.map((link) => (
        <Link key={link.id} {...link} />
      ))}
    </Card>
  );
}

function Link({ id, name, token }: Issued): VNode | null {
  const { value } = useAccount(id);
  if (value?.status === 'erased') return null;
  return (
    <CopyField label={`Sign-in link of ${value?.name ?? name}`} text={linkTo(`account?token=${token}`)} />
  );
}
