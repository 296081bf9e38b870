import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { newKey } from '#client';
import type { WebhookFormat } from '#contract';
import { useClub } from '../../state/club.js';
import { useAction } from '../../state/use-action.js';
import { isRefusal } from '../../state/use-read.js';
import { CopyField } from '../../ui/copy-field.js';
import { Form, Select, TextField } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { SendAgain } from '../../ui/send-again.js';
import { Failure } from '../../ui/states.js';
import { admin } from '../admin.js';
import { type UnclaimedWebhook, unclaimedWebhook } from './unclaimed-webhook.js';

const FORMATS = [
  ['standard', 'Standard, for a program'],
  ['slack', 'Slack'],
  ['discord', 'Discord'],
] as const;

function suggestedFormat(url: string): WebhookFormat {
  if (/^\s*https:\/\/hooks\.slack(-gov)?\.com\//i.test(url)) return 'slack';
  return /^\s*https:\/\/(\w+\.)?discord(app)?\.com\/api\//i.test(url) ? 'discord' : 'standard';
}

export function NewWebhook(): VNode {
  const [url, setUrl] = useState('');
  const [types, setTypes] = useState('');
  const [chosen, setChosen] = useState<WebhookFormat>();
  const format = chosen ?? suggestedFormat(url);
  const club = useClub();
  const { run, error, isBusy } = useAction();
  const unclaimed = unclaimedWebhook.value;

  async function add(webhook: UnclaimedWebhook): Promise<string> {
    unclaimedWebhook.value = webhook;
    const added = await admin()
      .createWebhook(webhook.request)
      .catch((failure: unknown) => {
        if (isRefusal(failure)) unclaimedWebhook.value = null;
        throw failure;
      });
    // A chat checks no signature. The URL that is kept is the reply's, which has no password.
    const claimable = { request: { ...webhook.request, url: added.url }, secret: added.secret };
    // The tab may have been locked meanwhile.
    if (unclaimedWebhook.value === webhook)
      unclaimedWebhook.value = added.format === 'standard' ? claimable : null;
    setUrl('');
    setChosen(undefined);
    return 'The webhook is added.';
  }
  const send = (webhook: UnclaimedWebhook): void => run('Adding the webhook…', () => add(webhook));

  if (unclaimed?.secret)
    return (
      <Card title="Hand over the secret">
        <p class="muted">Copy it now: it cannot be shown again. The receiver checks each message with it.</p>
        <CopyField label="Secret" text={unclaimed.secret} />
        <div class="row">
          <button onClick={() => (unclaimedWebhook.value = null)}>I have copied it</button>
        </div>
      </Card>
    );
  if (unclaimed && !isBusy)
    return (
      <SendAgain title="Add a webhook" error={error} onSend={() => send(unclaimed)}>
        The webhook may have been added. Send it again to get its secret: that adds no second one.
      </SendAgain>
    );
  return (
    <Card title="Add a webhook">
      <Form
        layout="stack"
        onSubmit={() =>
          send({
            request: { url, format, types: types.match(/[^\s,;]+/g) ?? undefined, idempotencyKey: newKey() },
          })
        }
      >
        <TextField
          label="URL"
          placeholder="https://bot.example/fourfold"
          value={url}
          onValue={setUrl}
          required
        />
        <Select label="Format" value={format} onValue={setChosen} options={FORMATS} />
        <TextField label="Types of event" placeholder="GameWon, GameDrawn" value={types} onValue={setTypes} />
        <div class="row">
          <button class="primary" aria-disabled={isBusy}>
            Add the webhook
          </button>
        </div>
      </Form>
      <Failure error={error} />
      <p class="muted">
        It gets events from now on. With no types, those are results, voids and the progress of tournaments.
        {format !== 'standard' &&
          club?.publicUrl === null &&
          ' Its messages have no link until FOURFOLD_PUBLIC_URL is set.'}
      </p>
    </Card>
  );
}
