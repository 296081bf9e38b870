import type { VNode } from 'preact';
import { ConfirmButton } from '../ui/confirm-button.js';
import { counted } from '../ui/words.js';
import { cardsAtStake, forgetCards } from './cards/at-stake.js';
import { lock } from './lock.js';

export function LockButton(): VNode {
  if (cardsAtStake.value === 0) return <button onClick={lock}>Lock</button>;
  return (
    <ConfirmButton
      label="Lock"
      question={`Lock, and lose ${counted(cardsAtStake.value, 'card')}?`}
      onConfirm={lock}
    >
      <p>
        Cards that are neither printed nor downloaded cannot be shown again. To keep them, cancel, and print
        or download them under Players.
      </p>
    </ConfirmButton>
  );
}

/** After the console has locked by itself. */
export function WaitingCards(): VNode | null {
  if (cardsAtStake.value === 0) return null;
  return (
    <>
      <p class="note">
        This tab still holds {counted(cardsAtStake.value, 'card')} that nobody has printed or downloaded.
        Unlock it as an organiser, and look under Players.
      </p>
      <div class="row">
        <ConfirmButton label="Forget the cards" question="Forget these cards?" onConfirm={forgetCards} />
      </div>
    </>
  );
}
