import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isProblem } from '#client';
import { adminToken, service } from '../state/accounts.js';
import { cache } from '../state/cache.js';
import { useAction } from '../state/use-action.js';
import { Form, TextField } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { AuditTab } from './audit-tab.js';
import { FairPlayTab } from './fair-play/fair-play-tab.js';
import { GamesTab } from './games-tab.js';
import { LogTab } from './log-tab.js';
import { PlayersTab } from './players-tab.js';
import { issued } from './issued-links.js';
import { lastVerify } from './last-verify.js';
import { Projections } from './projections.js';
import { SeasonsTab } from './seasons-tab.js';
import { Verify } from './verify.js';

const TABS = {
  games: 'Games',
  log: 'Log',
  players: 'Players',
  'fair-play': 'Fair play',
  seasons: 'Seasons',
  health: 'Health',
};

export function AdminPage({ tab: named = '', item }: { tab?: string; item?: string }): VNode {
  const tab = Object.hasOwn(TABS, named) ? named : 'games';
  if (!adminToken.value)
    return (
      <Page title="Admin">
        <div class="narrow">
          <Card title="Unlock the console">
            <Unlock />
          </Card>
        </div>
      </Page>
    );

  return (
    <Page title="Admin" actions={<button onClick={lock}>Lock</button>}>
      <nav class="tabs" aria-label="Admin">
        {Object.entries(TABS).map(([name, label]) => (
          <a key={name} href={`#/admin/${name}`} aria-current={name === tab ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {tab === 'games' && (item ? <AuditTab id={item} /> : <GamesTab />)}
      {tab === 'log' && <LogTab />}
      {tab === 'players' && <PlayersTab />}
      {tab === 'fair-play' && <FairPlayTab view={item} />}
      {tab === 'seasons' && <SeasonsTab />}
      {tab === 'health' && (
        <>
          <Projections />
          <Verify />
        </>
      )}
    </Page>
  );
}

/** Nothing that only an admin may see stays in the tab. */
function lock(): void {
  [adminToken.value, issued.value, lastVerify.value] = ['', [], null];
  cache.removeQueries({ queryKey: ['admin'] });
}

function Unlock(): VNode {
  const [typed, setTyped] = useState('');
  const { run, error } = useAction({ changes: 'nothing' });

  async function unlock(): Promise<void> {
    const token = typed.trim();
    const wrong = new Error('That is not the admin token.');
    if (!/^[!-~]+$/.test(token)) throw wrong;
    await service
      .asAdmin(token)
      .head()
      .catch((failure: unknown) => {
        throw isProblem(failure, 'unauthenticated', 'forbidden') ? wrong : failure;
      });
    adminToken.value = token;
  }

  return (
    <>
      <Form onSubmit={() => run('Unlocking…', unlock)}>
        <TextField label="Admin token" type="password" value={typed} onValue={setTyped} required />
        <button class="primary">Unlock</button>
      </Form>
      <Failure error={error} />
      <p class="muted">
        It is the server’s <code>FOURFOLD_ADMIN_TOKEN</code>, or the file <code>admin-token</code> in its data
        directory. Only this tab keeps it.
      </p>
    </>
  );
}
