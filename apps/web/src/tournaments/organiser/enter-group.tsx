import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { admin } from '../../admin/admin.js';
import { useGroups } from '../../state/groups.js';
import { useAction } from '../../state/use-action.js';
import { Form, Select } from '../../ui/fields.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';

export function EnterGroup({ tournamentId }: { tournamentId: string }): VNode | null {
  const { value: groups = [] } = useGroups();
  const [chosen, setChosen] = useState('');
  const { run, error } = useAction({ occasion: chosen });
  if (groups.length === 0) return null;

  async function enter(): Promise<string> {
    const group = groups.find(({ id }) => id === chosen);
    if (!group) throw new Error('Choose a group first.');
    const { entries } = await admin().enterGroup(tournamentId, group.id);
    return `${group.name} is entered. The tournament has ${counted(entries, 'player')}.`;
  }

  const options = groups.map(({ id, name, members }) => [id, `${name} (${members})`] as const);
  return (
    <>
      <Form onSubmit={() => run('Entering the group…', enter)}>
        <Select
          label="Enter a group"
          value={chosen}
          onValue={setChosen}
          options={[['', 'Choose…'], ...options]}
        />
        <button>Enter its members</button>
      </Form>
      <Failure error={error} />
    </>
  );
}
