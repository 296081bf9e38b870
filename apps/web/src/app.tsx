import type { VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { AccountPage } from './account/account-page.js';
import { EarlierAccounts } from './account/earlier-accounts.js';
import { useErasureCheck } from './account/erasures.js';
import { SignInPage } from './account/sign-in-page.js';
import { keyholder } from './admin/admin.js';
import { useAdminCheck } from './admin/lock.js';
import { PlayerPage } from './dashboard/player-page.js';
import { RankingPage } from './dashboard/ranking-page.js';
import { GamePage } from './game/game-page.js';
import logo from './logo.svg';
import { GameAlerts } from './play/game-alerts.js';
import { PlayPage } from './play/play-page.js';
import { WatchPage } from './play/watch-page.js';
import { earlierAccounts, me } from './state/accounts.js';
import { route } from './state/route.js';
import { useAccountCheck } from './state/session.js';
import { NewTournamentPage, SettingsPage } from './tournaments/organiser/settings-pages.js';
import { ProjectorPage } from './tournaments/projector-page.js';
import { TournamentPage } from './tournaments/tournament-page.js';
import { TournamentsPage } from './tournaments/tournaments-page.js';
import { lazy } from './ui/lazy.js';
import { Progress, Suspension, Warning } from './ui/notices.js';
import { Page } from './ui/page.js';
import { Empty, Failure } from './ui/states.js';
import { Name } from './ui/words.js';

/** It is a fifth of the app, and few visitors need it. */
const AdminPage = lazy(async () => (await import('./admin/admin-page.js')).AdminPage);

const SECTIONS = [
  ['', 'Play'],
  ['watch', 'Watch'],
  ['tournaments', 'Tournaments'],
  ['ranking', 'Ranking'],
] as const;

export function App(): VNode {
  const { path } = route.value;
  const [section = ''] = path;
  const main = useRef<HTMLElement>(null);
  const hasNavigated = useRef(false);
  const hasConsole = keyholder.value !== null || section === 'admin';
  const sections = hasConsole ? [...SECTIONS, ['admin', 'Admin']] : SECTIONS;
  useAccountCheck(me.value);
  useAdminCheck();
  useErasureCheck();

  // A screen reader hears of a new page only if the focus goes there.
  useLayoutEffect(() => {
    if (hasNavigated.current) main.current?.querySelector('h1')?.focus({ preventScroll: true });
    if (hasNavigated.current) scrollTo(0, 0);
    hasNavigated.current = true;
  }, [path.join('/')]);

  if (section === 'tournaments' && path[2] === 'projector')
    return (
      <>
        <Progress />
        <main ref={main}>
          <Warning />
          <Routed key={path.join('/')} path={path} />
        </main>
      </>
    );

  return (
    <>
      <button class="skip" onClick={() => main.current?.querySelector('h1')?.focus()}>
        Skip to the page
      </button>
      <header class="masthead">
        <a class="brand" href="#/">
          <img src={logo} alt="" width={28} height={28} />
          Fourfold
        </a>
        <nav aria-label="Main">
          {sections.map(([name, label]) => (
            <a key={name} href={`#/${name}`} aria-current={name === section ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <a class="whoami" href="#/account" aria-current={section === 'account' ? 'page' : undefined}>
          {me.value ? <Name player={me.value} /> : 'Sign in'}
        </a>
      </header>
      <Progress />
      <main ref={main}>
        <div class="banners" role="status">
          <Warning />
          <Suspension />
          {me.value && <GameAlerts key={me.value.id} account={me.value} />}
        </div>
        <Routed key={path.join('/')} path={path} />
      </main>
      {['account', 'admin'].includes(section) && (
        <footer>
          {!hasConsole && <a href="#/admin">Admin</a>}
          <a href="docs">API reference</a>
        </footer>
      )}
    </>
  );
}

function Routed({ path }: { path: readonly string[] }): VNode {
  const [error] = useErrorBoundary() as [unknown, unknown];
  const [section = '', id] = path;

  if (error)
    return (
      <Page title="Something went wrong">
        <Failure error={error} retry={() => location.reload()} />
      </Page>
    );
  if (earlierAccounts.value.length > 0 && section !== 'admin' && path[2] !== 'projector')
    return <EarlierAccounts />;
  if (section === '') return <PlayPage />;
  if (section === 'watch') return <WatchPage />;
  if (section === 'ranking') return <RankingPage />;
  if (section === 'account') return <AccountPage />;
  if (section === 'sign-in') return <SignInPage />;
  if (section === 'admin') return <AdminPage tab={id} item={path[2]?.toLowerCase()} />;
  if (section === 'tournaments') {
    if (!id) return <TournamentsPage />;
    if (id === 'new') return <NewTournamentPage />;
    if (path[2] === 'settings') return <SettingsPage id={id.toLowerCase()} />;
    return path[2] === 'projector' ? (
      <ProjectorPage id={id.toLowerCase()} />
    ) : (
      <TournamentPage id={id.toLowerCase()} />
    );
  }
  if (section === 'games' && id) return <GamePage id={id.toLowerCase()} />;
  if (section === 'players' && id) return <PlayerPage id={id} />;
  return (
    <Page title="No such page">
      <Empty title="This link leads nowhere">
        It may have been cut short. <a href="#/">Go and play instead</a>.
      </Empty>
    </Page>
  );
}
