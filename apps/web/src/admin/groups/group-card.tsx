import type { VNode } from 'preact';
import type { Group, PlayerRef } from '#client';
import { allItems } from '#contract';
import { useAction } from '../../state/use-action.js';
import { useRead } from '../../state/use-read.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { Card } from '../../ui/page.js';
import { PlayerSearch } from '../../ui/player-search.js';
import { RenameForm } from '../../ui/rename-form.js';
import { Empty, Failure, Loaded } from '../../ui/states.js';
import { counted, PlayerLink } from '../../ui/words.js';
import { admin } from '../admin.js';
import { RankingLink } from './ranking-link.js';

export function GroupCard({ group }: { group: Group }): VNode {
  const { id, name } = group;
  const { run, error } = useAction();

  async function remove(): Promise<string> {
    await admin().deleteGroup(id);
    return `The group ${name} is deleted.`;
  }

  return (
    <>
      <Card
        title={name}
        actions={
          <div class="row">
            <RankingLink group={group} />
            <a href="#/admin/groups">All groups</a>
          </div>
        }
      >
        <RenameForm
          label="New name"
          name={name}
          rename={async (typed) => (await admin().renameGroup(id, typed)).name}
        />
        <div class="row">
          <ConfirmButton
            label="Delete"
            question={`Delete the group ${name}?`}
            onConfirm={() => run(`Deleting ${name}…`, remove)}
          >
            <p>Its members and their results stay. Links to its ranking stop working.</p>
          </ConfirmButton>
        </div>
        <Failure error={error} />
      </Card>
      <Members group={group} />
    </>
  );
}

function Members({ group }: { group: Group }): VNode {
  const { id, name } = group;
  const read = useRead(['group-members', id], async (client) => {
    const members = await allItems((cursor) => client.groupMembers(id, { limit: 500, cursor }));
    return members.toSorted((a, b) => String(a.name).localeCompare(String(b.name)));
  });
  const { run, error } = useAction();

  async function add(player: PlayerRef): Promise<string> {
    await admin().addMembers(id, [player.id]);
    return `${String(player.name)} is in ${name}.`;
  }

  return (
    <Card title="Members" actions={<span class="muted">{counted(group.members, 'member')}</span>}>
      <PlayerSearch
        label="Add a member"
        button="Add"
        onPlayer={(player) => run(`Adding ${player.name}…`, () => add(player))}
      />
      <Failure error={error} />
      <Loaded read={read}>
        {(members) =>
          members.length > 0 ? (
            <ul class="entries" aria-label="Members">
              {members.map((player) => (
                <Member key={player.id} group={group} player={player} />
              ))}
            </ul>
          ) : (
            <Empty title="No members yet" />
          )
        }
      </Loaded>
    </Card>
  );
}

function Member({ group, player }: { group: Group; player: PlayerRef }): VNode {
  const { run, error } = useAction();
  const name = String(player.name);

  async function remove(): Promise<string> {
    await admin().removeMember(group.id, player.id);
    return `${name} has left ${group.name}.`;
  }

  return (
    <li>
      <div class="card-head">
        <PlayerLink player={player} />
        <button aria-label={`Remove ${name}`} onClick={() => run(`Removing ${name}…`, remove)}>
          Remove
        </button>
      </div>
      <Failure error={error} />
    </li>
  );
}
