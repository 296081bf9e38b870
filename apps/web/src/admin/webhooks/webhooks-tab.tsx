import type { VNode } from 'preact';
import type { Webhook } from '#client';
import { MAX_WEBHOOKS } from '#contract';
import { useAction } from '../../state/use-action.js';
import { useRead } from '../../state/use-read.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { Card } from '../../ui/page.js';
import { Empty, Failure, Loaded } from '../../ui/states.js';
import { counted, When } from '../../ui/words.js';
import { admin } from '../admin.js';
import { NewWebhook } from './new-webhook.js';

export function WebhooksTab(): VNode {
  const read = useRead(['admin', 'webhooks'], (client) => admin(client).webhooks({ limit: MAX_WEBHOOKS }), {
    everyMs: 2000,
  });
  return (
    <>
      <NewWebhook />
      <Card title="Webhooks">
        <Loaded read={read}>
          {({ items }) =>
            items.length > 0 ? (
              <ul class="entries" aria-label="Webhooks">
                {items.map((webhook) => (
                  <Entry key={webhook.id} {...webhook} />
                ))}
              </ul>
            ) : (
              <Empty title="No webhooks yet">
                A webhook tells Slack, Discord or another program of each result.
              </Empty>
            )
          }
        </Loaded>
      </Card>
    </>
  );
}

function Entry({ id, url, format, types, position, lag, state, lastError, retryAt }: Webhook): VNode {
  const { run, error } = useAction();

  async function resume(): Promise<string> {
    await admin().resumeWebhook(id);
    return 'The webhook is being tried again.';
  }
  async function remove(): Promise<string> {
    await admin().deleteWebhook(id);
    return 'The webhook is deleted.';
  }
  return (
    <li class="stack webhook">
      <p>
        <code>{url}</code> <span class={state === 'active' ? 'badge good' : 'badge bad'}>{state}</span>
      </p>
      <small class="muted">
        {lag > 0 ? `At event ${position}, ${counted(lag, 'event')} behind` : 'Up to date'} · {format} ·{' '}
        {types.join(', ')}
      </small>
      {lastError && (
        <p class="note">
          {lastError}{' '}
          {retryAt && (
            <>
              Next attempt: <When at={retryAt} isExact />.
            </>
          )}
        </p>
      )}
      <div class="row">
        {state !== 'active' && (
          <button onClick={() => run('Resuming the webhook…', resume)}>
            {state === 'disabled' ? 'Resume' : 'Try now'}
          </button>
        )}
        <ConfirmButton
          label="Delete"
          question="Delete this webhook?"
          onConfirm={() => run('Deleting the webhook…', remove)}
        >
          <p>
            <code>{url}</code> gets nothing more, and its secret is gone for good.
          </p>
        </ConfirmButton>
      </div>
      <Failure error={error} />
    </li>
  );
}
