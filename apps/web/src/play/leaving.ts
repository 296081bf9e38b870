import { useEffect, useLayoutEffect } from 'preact/hooks';
import { isProblem, type Registration } from '#client';
import { noteGame } from '../game/use-game.js';
import { clientOf } from '../state/accounts.js';
import { redirect } from '../state/route.js';
import { isStreaming } from '../state/streams.js';
import { isShown } from './is-shown.js';
import { dropSeek, quickMatch, RENEW_MS, type Seek, setLeftAt, WAIT_SECONDS } from './seeks.js';

const THIS_TAB = Math.random();

interface Report {
  readonly tab: number;
  /** It renews the seek, or is in sight and so would take that over. */
  readonly isKeeping: boolean;
}

/**
 * Ends the seek as the page goes, unless another tab keeps it. A page that is going cannot wait for an answer, so the tabs
 * tell each other beforehand. If the request is lost, the seek lapses.
 */
export function useLeaving(account: Registration, seek: Seek): void {
  const isRenewing = isStreaming.value;
  useLayoutEffect(() => {
    if (seek.leftAt) return undefined;
    const tabs = new BroadcastChannel(`fourfold:seek:${seek.gameId}`);
    const heardAt = new Map<number, number>();
    let isGone = false;
    const say = (isKeeping: boolean): void => tabs.postMessage({ tab: THIS_TAB, isKeeping } satisfies Report);
    const report = (): void => say(!isGone && (isRenewing || !document.hidden));

    tabs.onmessage = ({ data: { tab, isKeeping } }: MessageEvent<Report>) => {
      if (!isKeeping) return void heardAt.delete(tab);
      if (!heardAt.has(tab)) report();
      heardAt.set(tab, Date.now());
    };
    function leave(): void {
      // Some browsers hide a page only after it has gone.
      isGone = true;
      report();
      if ([...heardAt.values()].some((at) => Date.now() - at < 2 * RENEW_MS)) return;
      setLeftAt(seek, Date.now());
      // A game that has just begun refuses this.
      clientOf(account)
        .withOptions({ retries: 0, fetch: (url, init) => fetch(url, { ...init, keepalive: true }) })
        .cancelGame(seek.gameId)
        .catch(() => undefined);
    }

    const [timer, listening] = [setInterval(report, RENEW_MS), new AbortController()];
    addEventListener('pagehide', leave, { signal: listening.signal });
    addEventListener('pageshow', () => (isGone = false), { signal: listening.signal });
    addEventListener('visibilitychange', report, { signal: listening.signal });
    report();
    return () => {
      clearInterval(timer);
      listening.abort();
      say(false);
      tabs.close();
    };
  }, [isRenewing, account.token, seek.gameId, seek.leftAt]);
}

/** A page that goes cannot tell a reload from a close. So whoever is back within a seek's time seeks again. */
export function useReturn(account: Registration, seek: Seek): void {
  const leftAt = isStreaming.value ? seek.leftAt : undefined;
  useEffect(() => {
    if (!leftAt) return;
    // Otherwise the old game says what became of it.
    const giveUp = (): void => setLeftAt(seek, undefined);
    if (Date.now() - leftAt > WAIT_SECONDS * 1000) giveUp();
    else void seekAgain(account, seek).then(giveUp, giveUp);
  }, [leftAt]);
}

async function seekAgain(account: Registration, seek: Seek): Promise<void> {
  const client = clientOf(account);
  // The last page's request may still be on its way.
  const old = await client.cancelGame(seek.gameId).catch((error: unknown) => {
    if (isProblem(error, 'game-over', 'game-started')) return client.game(seek.gameId);
    throw error;
  });
  if (old.players.green) {
    noteGame(old);
    return;
  }

  // With this key, two tabs that both come back ask once.
  const game = await quickMatch(account, seek.request, `after-${seek.gameId}`);
  noteGame(game);
  dropSeek(seek);
  if (isShown(seek.gameId)) redirect(`games/${game.id}`);
}
