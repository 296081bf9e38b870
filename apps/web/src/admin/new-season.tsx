import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_POINTS } from '#contract';
import { BOARDS } from '../state/chosen-setup.js';
import { addDays } from '../state/days.js';
import { usePlayedBoards } from '../state/played-boards.js';
import { seasonExists } from '../state/seasons.js';
import { useAction } from '../state/use-action.js';
import { OWN_ZONE } from '../state/zone.js';
import { BoardSelect } from '../ui/board-select.js';
import { Form, TextField } from '../ui/fields.js';
import { GroupSelect } from '../ui/group-select.js';
import { Card } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { admin } from './admin.js';
import { createOnce } from './create-once.js';

const BLANK = {
  name: '',
  from: '',
  until: '',
  board: '',
  group: '',
  win: String(DEFAULT_POINTS.win),
  draw: String(DEFAULT_POINTS.draw),
  loss: String(DEFAULT_POINTS.loss),
};

const POINTS_FIELD = { type: 'number', required: true, min: 0, max: 100, step: 0.5 } as const;

export function NewSeason(): VNode {
  const [typed, setTyped] = useState(BLANK);
  const boards = [...usePlayedBoards(), ...BOARDS.map(([board]) => board)];
  const { run, error } = useAction();
  const bind = (name: keyof typeof BLANK): { value: string; onValue: (value: string) => void } => ({
    value: typed[name],
    onValue: (value) => setTyped((all) => ({ ...all, [name]: value })),
  });

  async function create(): Promise<string> {
    const { name, from, until, board, group } = typed;
    const to = addDays(until, 1);
    if (!to || !addDays(from, 0)) throw new Error('A day is out of range.');
    if (from > until) throw new Error('The first day is after the last.');
    const points = { win: Number(typed.win), draw: Number(typed.draw), loss: Number(typed.loss) };
    if (points.win < points.draw || points.draw < points.loss)
      throw new Error('A win must be worth at least a draw, and a draw at least a loss.');

    const request = {
      name: name.trim(),
      from,
      to,
      tz: OWN_ZONE,
      board: board || undefined,
      points,
      group: group || undefined,
    };
    const season = await createOnce(request, (keyed) => admin().createSeason(keyed), seasonExists);
    setTyped((now) => (now === typed ? BLANK : now));
    return `The season ${season.name} is created.`;
  }

  return (
    <Card title="Create a season">
      <Form onSubmit={() => run('Creating the season…', create)}>
        <TextField label="Name" required {...bind('name')} />
        <TextField label="First day" type="date" required {...bind('from')} />
        <TextField label="Last day" type="date" required {...bind('until')} />
        <BoardSelect boards={boards} {...bind('board')} />
        <GroupSelect {...bind('group')} />
        <TextField label="Points for a win" {...POINTS_FIELD} {...bind('win')} />
        <TextField label="For a draw" {...POINTS_FIELD} {...bind('draw')} />
        <TextField label="For a loss" {...POINTS_FIELD} {...bind('loss')} />
        <button class="primary">Create</button>
      </Form>
      <Failure error={error} />
      <small class="muted">
        Both days count in full, in your time zone, {OWN_ZONE}. Tournaments give 1, 0.5 and 0 points.
      </small>
    </Card>
  );
}
