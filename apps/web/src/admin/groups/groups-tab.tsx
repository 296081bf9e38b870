import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useGroups } from '../../state/groups.js';
import { go } from '../../state/route.js';
import { useAction } from '../../state/use-action.js';
import { Form, TextField } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Empty, Failure, Loaded } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { admin } from '../admin.js';
import { GroupCard } from './group-card.js';
import { RankingLink } from './ranking-link.js';

export function GroupsTab({ id }: { id?: string }): VNode {
  return (
    <Loaded read={useGroups()}>
      {(groups) => {
        const chosen = groups.find((group) => group.id === id);
        if (chosen) return <GroupCard key={id} group={chosen} />;
        return (
          <>
            <NewGroup />
            <Card title="Groups">
              {groups.length > 0 ? (
                <ul class="entries" aria-label="Groups">
                  {groups.map((group) => (
                    <li key={group.id} class="card-head">
                      <a href={`#/admin/groups/${group.id}`}>
                        <bdi>{group.name}</bdi>
                      </a>
                      <div class="row">
                        <span class="muted">{counted(group.members, 'member')}</span>
                        <RankingLink group={group} />
                      </div>
                    </li>
                  ))}
                </ul>
              ) : (
                <Empty title="No groups yet">
                  A group is a class, a team or a year, with a ranking of its own.
                </Empty>
              )}
            </Card>
          </>
        );
      }}
    </Loaded>
  );
}

/** No two groups have one name, so creating one again after a lost reply cannot make it twice. */
function NewGroup(): VNode {
  const [name, setName] = useState('');
  const { run, error } = useAction({ occasion: name });

  async function create(): Promise<string> {
    const from = location.hash;
    const group = await admin().createGroup({ name });
    setName('');
    if (location.hash === from) go(`admin/groups/${group.id}`);
    return `The group ${group.name} is created.`;
  }

  return (
    <Card title="Create a group">
      <Form onSubmit={() => run('Creating the group…', create)}>
        <TextField label="Name" required value={name} onValue={setName} />
        <button class="primary">Create</button>
      </Form>
      <Failure error={error} />
      <small class="muted">
        For a whole school, <a href="#/admin/players/enrol">enrol a roster</a> that has a column of classes.
      </small>
    </Card>
  );
}
