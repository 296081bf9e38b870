import type { VNode } from 'preact';
import { useRead } from '../state/use-read.js';
import { Card } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Loaded } from '../ui/states.js';
import { When } from '../ui/words.js';
import { Actor } from './actor.js';
import { admin } from './admin.js';
import { Note } from './notes.js';

const HAPPENINGS: Partial<Record<string, string>> = {
  PlayerRegistered: 'Registered',
  PlayerRenamed: 'Renamed',
  ReferenceChanged: 'Reference changed',
  TokenReplaced: 'All tokens replaced with a new one',
  TokenAdded: 'Signed in on a device',
  TokenEnded: 'A token ended',
  CardIssued: 'Given a new code and link',
  CardEnded: 'Code and link ended by a restore',
  LinkEnded: 'Link used',
  IdentityLinked: 'Linked to the provider',
  IdentityUnlinked: 'Unlinked from the provider',
  PlayerSuspended: 'Suspended',
  PlayerReinstated: 'Reinstated',
  PlayerMerged: 'Merged into another account',
  PlayerUnmerged: 'Opened again after a merge',
  MergeReceived: 'Another account merged into this one',
  MergeUndone: 'A merge into this account undone',
  PlayerErased: 'Erased',
};

export function AccountHistory({ id }: { id: string }): VNode {
  const pages = usePages(id);
  const read = useRead(['admin', 'account-history', id, pages.cursor], (client) =>
    admin(client).auditPlayer(id, { limit: 20, cursor: pages.cursor }),
  );

  return (
    <Card title="Account history">
      <Loaded read={read}>
        {({ items, next }) => (
          <>
            <ol class="entries" aria-label="Account history">
              {items.map(({ position, type, at, actor, actorName, actorIsBot, note }) => (
                <li key={position}>
                  <p>
                    {HAPPENINGS[type] ?? type}, by <Actor {...{ actor, actorName, actorIsBot }} />
                  </p>
                  <small class="muted">
                    <When at={at} isExact />
                  </small>
                  {note && <Note note={note} position={position} />}
                </li>
              ))}
            </ol>
            <Pager pages={pages} next={next} labels={['Older', 'Newer']} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
