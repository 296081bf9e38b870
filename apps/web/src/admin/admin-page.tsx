import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Keyholder, Role } from '#client';
import { adminToken } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { TournamentList } from '../tournaments/tournament-list.js';
import { Form, TextField } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Failure, Loading } from '../ui/states.js';
import { keyholder, mayActAs } from './admin.js';
import { AuditTab } from './audit-tab.js';
import { Backups, BackupWarning } from './backups.js';
import { FairPlayTab } from './fair-play/fair-play-tab.js';
import { GamesTab } from './games-tab.js';
import { GroupsTab } from './groups/groups-tab.js';
import { KeysTab } from './keys/keys-tab.js';
import { LockButton, WaitingCards } from './lock-button.js';
import { unlock } from './lock.js';
import { LogTab } from './log-tab.js';
import { PlayersTab } from './players-tab.js';
import { Projections } from './projections.js';
import { RecordTab } from './record/record-tab.js';
import { SeasonsTab } from './seasons-tab.js';
import { TournamentAudit } from './tournaments/tournament-audit.js';
import { Verify } from './verify.js';
import { WebhooksTab } from './webhooks/webhooks-tab.js';

const TABS: readonly { name: string; label: string; role: Role }[] = [
  { name: 'games', label: 'Games', role: 'auditor' },
  { name: 'tournaments', label: 'Tournaments', role: 'auditor' },
  { name: 'record', label: 'Record', role: 'organiser' },
  { name: 'log', label: 'Log', role: 'auditor' },
  { name: 'players', label: 'Players', role: 'auditor' },
  { name: 'groups', label: 'Groups', role: 'organiser' },
  { name: 'fair-play', label: 'Fair play', role: 'auditor' },
  { name: 'seasons', label: 'Seasons', role: 'organiser' },
  { name: 'keys', label: 'Keys', role: 'admin' },
  { name: 'webhooks', label: 'Webhooks', role: 'admin' },
  { name: 'health', label: 'Health', role: 'auditor' },
];

interface Props {
  readonly tab?: string;
  readonly item?: string;
}

export function AdminPage(props: Props): VNode {
  if (!adminToken.value)
    return (
      <Page title="Admin">
        <div class="narrow">
          <Card title="Unlock the console">
            <Unlock />
            <WaitingCards />
          </Card>
        </div>
      </Page>
    );

  const holder = keyholder.value;
  return (
    <Page title="Admin" lead={holder && <Holder {...holder} />} actions={<LockButton />}>
      {!holder && <Loading />}
      {holder && (mayActAs('auditor') ? <Console {...props} /> : <Display />)}
    </Page>
  );
}

function Holder({ name, role }: Keyholder): VNode {
  return (
    <>
      Unlocked with{' '}
      {name === null ? (
        'the admin token'
      ) : (
        <>
          the key <bdi>{name}</bdi>
        </>
      )}
      . Role: {role}.
    </>
  );
}

function Console({ tab: named, item }: Props): VNode {
  const asked = TABS.find(({ name }) => name === named);
  const isWithheld = asked && !mayActAs(asked.role);
  const tab = asked && !isWithheld ? asked.name : 'games';

  return (
    <>
      <nav class="tabs" aria-label="Admin">
        {TABS.filter(({ role }) => mayActAs(role)).map(({ name, label }) => (
          <a key={name} href={`#/admin/${name}`} aria-current={name === tab ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {tab !== 'health' && <BackupWarning />}
      {isWithheld && (
        <p class="note">
          The {asked.label} tab needs the role {asked.role}.
        </p>
      )}
      {tab === 'games' && (item && !isWithheld ? <AuditTab id={item} /> : <GamesTab />)}
      {tab === 'tournaments' &&
        (item ? (
          <TournamentAudit id={item} />
        ) : (
          <TournamentList
            title="Choose a tournament to audit"
            none="No tournaments"
            path="admin/tournaments"
          />
        ))}
      {tab === 'record' && <RecordTab />}
      {tab === 'log' && <LogTab />}
      {tab === 'players' && <PlayersTab view={item} />}
      {tab === 'groups' && <GroupsTab id={item} />}
      {tab === 'fair-play' && <FairPlayTab view={item} />}
      {tab === 'seasons' && <SeasonsTab />}
      {tab === 'keys' && <KeysTab />}
      {tab === 'webhooks' && <WebhooksTab />}
      {tab === 'health' && (
        <>
          <Projections />
          <Verify />
          <Backups />
        </>
      )}
    </>
  );
}

function Display(): VNode {
  return (
    <div class="narrow">
      <Card title="A reader’s key has no console">
        <p>
          Until it is locked or closed, this tab can show <a href="#/watch">the games</a> and{' '}
          <a href="#/ranking">the ranking</a> of a closed club, as on a wall display. The key can change
          nothing.
        </p>
      </Card>
    </div>
  );
}

function Unlock(): VNode {
  const [typed, setTyped] = useState('');
  const { run, error } = useAction({ changes: 'nothing' });

  return (
    <>
      <Form onSubmit={() => run('Unlocking…', () => unlock(typed.trim()))}>
        <TextField label="Admin token or key" type="password" value={typed} onValue={setTyped} required />
        <button class="primary">Unlock</button>
      </Form>
      <Failure error={error} />
      <p class="muted">
        An admin makes keys. The admin token is the server’s <code>FOURFOLD_ADMIN_TOKEN</code>, or the file{' '}
        <code>admin-token</code> in its data directory. Only this tab keeps what you type.
      </p>
    </>
  );
}
