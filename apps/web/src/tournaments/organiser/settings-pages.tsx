import type { VNode } from 'preact';
import type { Tournament, TournamentStatus } from '#client';
import { admin, mayActAs } from '../../admin/admin.js';
import { createOnce } from '../../admin/create-once.js';
import { reader } from '../../state/accounts.js';
import { go, route } from '../../state/route.js';
import { useAction } from '../../state/use-action.js';
import { Page } from '../../ui/page.js';
import { Empty, Failure, Loaded } from '../../ui/states.js';
import { useTournament } from '../reads.js';
import { SettingsForm } from './settings-form.js';
import { changesOf, requestOf, type Typed } from './typed-settings.js';
import { useAttempt } from './use-attempt.js';

const CHANGEABLE: Record<TournamentStatus, string> = {
  open: 'Until the start, everything can be changed. The players stay entered.',
  running: 'It has started, so only these can be changed.',
  finished: 'It is over, so only its name can be changed.',
  cancelled: 'It is over, so only its name can be changed.',
};

async function isUnfinished(id: string): Promise<boolean> {
  const { status } = await reader.value.tournament(id);
  return status === 'open' || status === 'running';
}

export function NewTournamentPage(): VNode {
  const { run, error } = useAction();

  async function create(typed: Typed): Promise<string> {
    const { id, name } = await createOnce(
      requestOf(typed),
      (keyed) => admin().createTournament(keyed),
      isUnfinished,
    );
    if (route.value.path.join('/') === 'tournaments/new') go(`tournaments/${id}`);
    return `The tournament ${name} is created.`;
  }

  return (
    <Page title="New tournament" lead="You can change all of this until the start.">
      {mayActAs('organiser') ? (
        <SettingsForm onSubmit={(typed) => run('Creating the tournament…', () => create(typed))}>
          <Failure error={error} />
          <button class="primary">Create</button>
        </SettingsForm>
      ) : (
        <NeedsRole />
      )}
    </Page>
  );
}

export function SettingsPage({ id }: { id: string }): VNode {
  const read = useTournament(id);
  return (
    <Page title="Tournament settings" lead={read.value && CHANGEABLE[read.value.status]}>
      {mayActAs('organiser') ? (
        <Loaded read={read}>
          {/* What was typed before the start may no longer be possible. */}
          {(tournament) => <ChangeSettings key={tournament.status} tournament={tournament} />}
        </Loaded>
      ) : (
        <NeedsRole />
      )}
    </Page>
  );
}

function ChangeSettings({ tournament }: { tournament: Tournament }): VNode {
  const { id } = tournament;
  const { attempt, error } = useAttempt();

  function save(typed: Typed): void {
    const changes = changesOf(typed, tournament);
    attempt('Saving the settings…', changes, async (key) => {
      await admin().changeTournament(id, { ...changes, ...key });
      if (route.value.path[2] === 'settings') go(`tournaments/${id}`);
      return 'The settings are saved.';
    });
  }

  return (
    <SettingsForm tournament={tournament} onSubmit={save}>
      <Failure error={error} />
      <div class="row even">
        <a class="button" href={`#/tournaments/${id}`}>
          Back
        </a>
        <button class="primary">Save</button>
      </div>
    </SettingsForm>
  );
}

function NeedsRole(): VNode {
  return (
    <Empty title="This needs the role organiser">
      <a href="#/admin">Unlock the console</a> with a key that has it.
    </Empty>
  );
}
