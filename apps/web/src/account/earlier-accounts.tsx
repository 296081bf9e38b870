import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Registration } from '#client';
import { earlierAccounts } from '../state/accounts.js';
import { tell, warning } from '../state/notices.js';
import { forgetEarlierAccounts, signedInAs, signIn } from '../state/session.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { DeviceQuestion } from '../ui/device-question.js';
import { Card, Page } from '../ui/page.js';
import { Name } from '../ui/words.js';

const CARDS = 'An organiser can give each of them a card, with which they sign in again.';

export function EarlierAccounts(): VNode {
  const [chosen, setChosen] = useState<Registration>();

  function keepOnly(account: Registration, shared: boolean): void {
    const hasOthers = earlierAccounts.value.length > 1;
    tell(signedInAs(signIn({ ...account, shared })));
    if (hasOthers) warning.value = `This browser has forgotten the other players. ${CARDS}`;
  }

  return (
    <Page
      title="Which player are you?"
      lead="A browser keeps only one player, so that nobody plays as somebody else."
    >
      <div class="narrow">
        <Card title="Players in this browser">
          <p>It will forget the others. Their games and ratings stay. {CARDS}</p>
          <div class="row">
            {earlierAccounts.value.map((account) => (
              <button key={account.id} onClick={() => setChosen(account)}>
                I am <Name player={account} />
              </button>
            ))}
            <ConfirmButton
              label="None of these"
              question="Forget all these players?"
              onConfirm={forgetEarlierAccounts}
            >
              <p>{CARDS}</p>
            </ConfirmButton>
          </div>
          {chosen && (
            <DeviceQuestion
              onAnswer={(shared) => keepOnly(chosen, shared)}
              onCancel={() => setChosen(undefined)}
            />
          )}
        </Card>
      </div>
    </Page>
  );
}
