import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TournamentRequest, TournamentTerms } from '#client';
import { MAX_SWISS_ROUNDS } from '#contract';
import { mayActAs } from '../../admin/admin.js';
import { CLASSIC_CHOICE, clockOf, CLOCKS, shapeOf } from '../../state/chosen-setup.js';
import { go, route } from '../../state/route.js';
import { useAction } from '../../state/use-action.js';
import { Choice, Form, Select, TextField } from '../../ui/fields.js';
import { Page } from '../../ui/page.js';
import { BoardFields, RATED_OPTIONS } from '../../ui/setup-fields.js';
import { Empty, Failure } from '../../ui/states.js';
import { FORMATS } from '../wording.js';
import { createOnce } from './create-once.js';

const BLANK = {
  ...CLASSIC_CHOICE,
  name: '',
  format: 'swiss' as TournamentTerms['format'],
  rounds: '',
  games: '1',
  clock: '180+2',
  rated: 'yes',
  venue: 'online' as TournamentTerms['venue'],
  entry: 'open' as TournamentTerms['entry'],
  advance: 'auto' as TournamentTerms['advance'],
  showUp: '300',
};

type Typed = typeof BLANK;

const OPTIONS = {
  games: [
    ['1', 'One'],
    ['2', 'Two'],
  ],
  venue: [
    ['online', 'Online'],
    ['board', 'Real boards'],
  ],
  entry: [
    ['open', 'Any player'],
    ['organiser', 'The organiser'],
  ],
  advance: [
    ['auto', 'By itself'],
    ['manual', 'When I ask'],
  ],
  showUp: [
    ['60', '1 minute'],
    ['120', '2 minutes'],
    ['300', '5 minutes'],
    ['900', '15 minutes'],
    ['3600', '1 hour'],
    ['86400', '1 day'],
    ['604800', '1 week'],
  ],
} as const;

function requestOf(typed: Typed): TournamentRequest {
  const { format, venue, entry, advance } = typed;
  return {
    name: typed.name.trim(),
    format,
    venue,
    entry,
    advance,
    ...shapeOf(typed),
    rounds: format === 'swiss' && typed.rounds ? Number(typed.rounds) : undefined,
    gamesPerPairing: Number(typed.games),
    // At real boards no games are made, so none is rated.
    rated: venue === 'online' && typed.rated === 'yes',
    clock: clockOf(typed.clock),
    showUpSeconds: Number(typed.showUp),
  };
}

export function NewTournamentPage(): VNode {
  return (
    <Page title="New tournament" lead="Its settings cannot be changed afterwards.">
      {mayActAs('organiser') ? (
        <div class="narrow card">
          <NewTournament />
        </div>
      ) : (
        <Empty title="This needs the role organiser">
          <a href="#/admin">Unlock the console</a> with a key that has it.
        </Empty>
      )}
    </Page>
  );
}

function NewTournament(): VNode {
  const [typed, setTyped] = useState(BLANK);
  const { run, error } = useAction();
  const change = (changes: Partial<Typed>): void => setTyped((all) => ({ ...all, ...changes }));
  const bind = (name: keyof Typed): { value: string; onValue: (value: string) => void } => ({
    value: typed[name],
    onValue: (value) => change({ [name]: value }),
  });

  async function create(): Promise<string> {
    const { id, name } = await createOnce(requestOf(typed));
    if (route.value.path.join('/') === 'tournaments/new') go(`tournaments/${id}`);
    return `The tournament ${name} is created.`;
  }

  return (
    <Form layout="stack" onSubmit={() => run('Creating the tournament…', create)}>
      <TextField label="Name" required {...bind('name')} />
      <Choice label="Format" options={Object.entries(FORMATS)} {...bind('format')} />
      <div class="setup tournament-settings">
        {typed.format === 'swiss' && (
          <TextField
            label="Rounds"
            type="number"
            min={1}
            max={MAX_SWISS_ROUNDS}
            placeholder="To suit the entries"
            {...bind('rounds')}
          />
        )}
        <Choice label="Games in a pairing" options={OPTIONS.games} {...bind('games')} />
        <Choice label="Venue" options={OPTIONS.venue} {...bind('venue')} />
        <Choice label="Who enters players" options={OPTIONS.entry} {...bind('entry')} />
        <Choice label="The next round starts" options={OPTIONS.advance} {...bind('advance')} />
        <BoardFields value={typed} onChange={change}>
          <Select label="Clock" options={CLOCKS} {...bind('clock')} />
        </BoardFields>
        {typed.venue === 'online' && (
          <>
            <Select label="Time for a first disc" options={OPTIONS.showUp} {...bind('showUp')} />
            <Choice label="Ranking" options={RATED_OPTIONS} {...bind('rated')} />
          </>
        )}
      </div>
      <small class="muted">Whoever begins has the advantage. With two games, each player begins one.</small>
      <Failure error={error} />
      <button class="primary">Create</button>
    </Form>
  );
}
