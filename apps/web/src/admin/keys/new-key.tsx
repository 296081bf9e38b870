import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { newKeyToken, type Role } from '#client';
import { ROLES } from '#contract';
import { useAction } from '../../state/use-action.js';
import { isRefusal } from '../../state/use-read.js';
import { CopyField } from '../../ui/copy-field.js';
import { Form, Select, TextField } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { SendAgain } from '../../ui/send-again.js';
import { Failure } from '../../ui/states.js';
import { admin } from '../admin.js';
import { type UnclaimedKey, unclaimedKey } from './unclaimed-key.js';

const POWERS: Record<Role, string> = {
  reader: 'Sees the games and the ranking of a closed club, as a wall display does.',
  auditor: 'Also reads the log, audits, players and fair play, and verifies.',
  organiser:
    'Also registers players, issues their tokens, records, ends and voids games, and manages seasons.',
  admin: 'Does all that the admin token can: also suspends, erases, rebuilds, exports and makes keys.',
};

export function NewKey(): VNode {
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('reader');
  const { run, error, isBusy } = useAction();
  const unclaimed = unclaimedKey.value;

  async function make(key: UnclaimedKey): Promise<string> {
    unclaimedKey.value = key;
    const made = await admin()
      .createKey(key.name, key.role, key.token)
      .catch((failure: unknown) => {
        if (isRefusal(failure)) unclaimedKey.value = null;
        throw failure;
      });
    // The tab may have been locked meanwhile.
    if (unclaimedKey.value === key) unclaimedKey.value = { ...made, isMade: true };
    setName('');
    return `The key ${made.name} is made.`;
  }
  const send = (key: UnclaimedKey): void => run(`Making the key ${key.name}…`, () => make(key));

  if (unclaimed?.isMade)
    return (
      <Card title="Hand over the new key">
        <p class="muted">Copy its token now: it cannot be shown again. Its holder types it under Admin.</p>
        <CopyField label={`Token of ${unclaimed.name}`} text={unclaimed.token} />
        <div class="row">
          <button onClick={() => (unclaimedKey.value = null)}>I have copied it</button>
        </div>
      </Card>
    );
  if (unclaimed && !isBusy)
    return (
      <SendAgain title="Make a key" error={error} onSend={() => send(unclaimed)}>
        The key <bdi>{unclaimed.name}</bdi> may have been made. Send it again to get its token: that makes no
        second key.
      </SendAgain>
    );
  return (
    <Card title="Make a key">
      <Form onSubmit={() => send({ name, role, token: newKeyToken(), isMade: false })}>
        <TextField label="Whose key" placeholder="Hall display" value={name} onValue={setName} required />
        <Select label="Role" value={role} onValue={setRole} options={ROLES.map((each) => [each, each])} />
        <button class="primary" aria-disabled={isBusy}>
          Make the key
        </button>
      </Form>
      <Failure error={error} />
      <dl class="facts">
        {ROLES.map((each) => [<dt key={each}>{each}</dt>, <dd key={POWERS[each]}>{POWERS[each]}</dd>])}
      </dl>
    </Card>
  );
}
