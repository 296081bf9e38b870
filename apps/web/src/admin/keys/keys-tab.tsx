import type { VNode } from 'preact';
import type { Key } from '#client';
import { useAction } from '../../state/use-action.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { Card } from '../../ui/page.js';
import { Empty, Failure, Loaded } from '../../ui/states.js';
import { When } from '../../ui/words.js';
import { admin, keyholder } from '../admin.js';
import { NewKey } from './new-key.js';
import { useKeys } from './use-keys.js';

export function KeysTab(): VNode {
  return (
    <>
      <NewKey />
      <Card title="Keys">
        <Loaded read={useKeys()}>
          {(keys) =>
            keys.length > 0 ? (
              <ul class="entries" aria-label="Keys">
                {keys.map((key) => (
                  <Entry key={key.id} {...key} />
                ))}
              </ul>
            ) : (
              <Empty title="No keys yet">Give each person their own, and the audit says who did what.</Empty>
            )
          }
        </Loaded>
      </Card>
    </>
  );
}

function Entry({ id, name, role, createdAt, revokedAt }: Key): VNode {
  const { run, error } = useAction({ occasion: revokedAt });

  async function revoke(): Promise<string> {
    await admin().revokeKey(id);
    return `The key ${name} is revoked.`;
  }
  return (
    <li class="stack">
      <div class="card-head">
        <div>
          <p>
            <bdi>{name}</bdi> <span class="badge">{role}</span>
          </p>
          <small class="muted">
            Made <When at={createdAt} /> · <a href={`#/admin/log?actor=admin:${id}`}>What it did</a>
          </small>
        </div>
        {revokedAt ? (
          <span class="badge bad">
            Revoked <When at={revokedAt} />
          </span>
        ) : (
          <ConfirmButton
            label="Revoke"
            question={`Revoke the key ${name}?`}
            onConfirm={() => run(`Revoking the key ${name}…`, revoke)}
          >
            <p>It stops working for good. The audit keeps its name.</p>
            {id === keyholder.value?.id && (
              <strong>It is the key that you are using, so this locks the console.</strong>
            )}
          </ConfirmButton>
        )}
      </div>
      <Failure error={error} />
    </li>
  );
}
