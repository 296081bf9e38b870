import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_NAMES } from '#contract';
import { useProvider } from '../../state/club.js';
import { useAction } from '../../state/use-action.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { Checkbox } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { admin } from '../admin.js';
import { issueCards, issueToken } from './requests.js';

/** For players who are enrolled already. */
export function NewCards(): VNode {
  const [text, setText] = useState('');
  const [endsTokens, setEndsTokens] = useState(false);
  const { run, error, isBusy } = useAction();
  const provider = useProvider();
  const names = text.split('\n').flatMap((line) => line.replace(/\s+/g, ' ').trim() || []);

  async function make(): Promise<string> {
    const ids = await idsOf(names);
    if (endsTokens) {
      const left = new Map(ids.map((id, index) => [id, names[index]]));
      for (const id of left.keys()) {
        await issueToken(id);
        left.delete(id);
        // After a failure, the list holds those who are still to do.
        setText([...left.values()].join('\n'));
      }
    } else await issueCards([...new Set(ids)]);
    setText('');
    return `Made ${counted(new Set(ids).size, 'new card')}, for you to hand over.`;
  }

  return (
    <Card title="New cards for enrolled players" actions={<a href="#/admin/players">All players</a>}>
      <label class="field">
        <span>Paste or type a name on each line</span>
        <textarea
          rows={8}
          spellcheck={false}
          readOnly={isBusy}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <Checkbox
        label="Also issue tokens, which signs every device out"
        value={endsTokens}
        onValue={setEndsTokens}
      />
      <p class="muted">
        Tick it to end old cards that have no code. Their links hold a token, which a new card alone does not
        end.
      </p>
      <div class="row">
        <button onClick={() => run('Listing the players…', async () => setText(await everyName()))}>
          List every player
        </button>
        {names.length > 0 && (
          <ConfirmButton
            label={`Make ${counted(names.length, 'card')}`}
            question={`Replace the cards of ${counted(names.length, 'player')}?`}
            onConfirm={() => run('Making the cards…', make)}
          >
            {endsTokens ? <TokenEffects provider={provider} /> : <CardEffects />}
          </ConfirmButton>
        )}
      </div>
      <Failure error={error} />
    </Card>
  );
}

export function CardEffects(): VNode {
  return <p>Their old code and its link stop working. Their devices stay signed in.</p>;
}

export function TokenEffects({ provider }: { provider?: string }): VNode {
  return (
    <p>
      This signs them out on every device, and ends their card and all their old links.
      {provider && ` It also unlinks them from ${provider}, until they link again.`} They need the new card to
      sign in.
    </p>
  );
}

async function idsOf(names: readonly string[]): Promise<string[]> {
  if (names.length > MAX_NAMES) throw new Error(`Give at most ${counted(MAX_NAMES, 'name')} at a time.`);
  const { items } = await admin().checkNames(names);
  const unknown = names.filter((_, index) => !items[index]?.player?.name);
  if (unknown.length === 0) return items.flatMap(({ player }) => player?.id ?? []);

  const some = unknown.slice(0, 10).map((name) => `"${name.slice(0, 60)}"`);
  const more = unknown.length > some.length ? ` and ${unknown.length - some.length} more` : '';
  throw new Error(`Not enrolled: ${some.join(', ')}${more}. No card was made.`);
}

async function everyName(): Promise<string> {
  const names: string[] = [];
  let cursor: string | undefined;
  do {
    const { items, next } = await admin().players({ limit: 100, cursor });
    names.push(...items.flatMap(({ name, mergedInto }) => (mergedInto ? [] : (name ?? []))));
    cursor = next ?? undefined;
  } while (cursor);
  return names.join('\n');
}
