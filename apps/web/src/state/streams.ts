import { signal } from '@preact/signals';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type FourfoldClient, isProblem, type Update, type WatchOptions } from '#client';
import { cache, checkTokensAfter, refreshSoon } from './cache.js';
import { reader } from './accounts.js';
import { isSuspended } from './suspension.js';
import { wakings } from './waking.js';

/** A stream that is resumed sooner than this is no news. */
const GRACE_MS = 1000;

/** Over HTTP/1.1 all tabs share six connections to a server. So only the tab that was last used has streams, and the others poll. */
export const isStreaming = signal(false);

export const lostStreams = signal<readonly symbol[]>([]);

const tabs = new BroadcastChannel(`fourfold:${location.pathname}`);
let claimedAt = 0;

function claimStreams(): void {
  if (isStreaming.value || document.hidden) return;
  [isStreaming.value, claimedAt] = [true, Date.now()];
  tabs.postMessage(claimedAt);
}

// Two claims may cross, and then the later stands.
tabs.onmessage = ({ data: theirs }: MessageEvent<number | 'released'>) => {
  if (theirs === 'released') claimStreams();
  else if (theirs >= claimedAt || Date.now() < claimedAt) isStreaming.value = false;
};
for (const use of ['focus', 'visibilitychange', 'pointerdown', 'keydown'])
  addEventListener(use, claimStreams);
addEventListener('pagehide', () => isStreaming.value && tabs.postMessage('released'));
claimStreams();

interface Listener<Message> {
  readonly watch: (client: FourfoldClient, options: WatchOptions) => AsyncIterable<Message>;
  readonly onUpdate: (update: Message) => void;
  /** Also after each gap. */
  readonly onConnect?: () => void;
  /** A gap has lasted long enough to be shown. */
  readonly onLost?: () => void;
}

/** Follows a stream while the component is shown, if this tab may. Returns whether it does: if not, its reads must poll. */
export function useStream<Message>(subject: string | undefined, listener: Listener<Message>): boolean {
  const [isRefused, setRefused] = useState(false);
  const latest = useRef(listener);
  latest.current = listener;
  const client = reader.value;
  // The service gives a suspended player no stream.
  const isWanted = isStreaming.value && !isSuspended.value && subject !== undefined;

  useEffect(() => {
    if (!isWanted) return undefined;
    const [leaving, stream] = [new AbortController(), Symbol()];
    let timer: ReturnType<typeof setTimeout> | undefined;

    function lostIn(milliseconds?: number): void {
      clearTimeout(timer);
      lostStreams.value = lostStreams.value.filter((other) => other !== stream);
      if (milliseconds) timer = setTimeout(onLost, milliseconds);
    }
    function onLost(): void {
      lostStreams.value = [...lostStreams.value, stream];
      latest.current.onLost?.();
    }
    function onConnection(isConnected: boolean): void {
      lostIn(isConnected ? undefined : GRACE_MS);
      if (!isConnected) return;
      setRefused(false);
      latest.current.onConnect?.();
    }
    /** The client goes on asking a node that has no room. Meanwhile, reads poll. */
    async function ask(...request: Parameters<typeof fetch>): Promise<Response> {
      const response = await fetch(...request);
      if ([429, 503].includes(response.status)) setRefused(true);
      return response;
    }
    async function follow(): Promise<void> {
      const patient = client.withOptions({ signal: leaving.signal, retries: Infinity, fetch: ask });
      try {
        for await (const update of listener.watch(patient, { onConnection })) latest.current.onUpdate(update);
      } catch (error) {
        if (leaving.signal.aborted) return;
        // A store that was restored does not know the place to resume from, nor some of what this tab has read.
        if (isProblem(error, 'invalid-request')) return cache.resetQueries().then(follow);
        lostIn();
        setRefused(true);
        checkTokensAfter(error);
      }
    }

    setRefused(false);
    lostIn(5 * GRACE_MS);
    void follow();
    return () => {
      leaving.abort();
      lostIn();
    };
  }, [client, isWanted, subject, wakings.value]);

  return isWanted && !isRefused;
}

/** Shows the notice of a lost stream for as long as a read that stands in for one gets no answer. */
export function useLostNotice(isLost: boolean): void {
  useEffect(() => {
    if (!isLost) return undefined;
    const read = Symbol();
    lostStreams.value = [...lostStreams.value, read];
    return () => (lostStreams.value = lostStreams.value.filter((other) => other !== read));
  }, [isLost]);
}

/** Has the reads with these first keys made again when a game is created, started, ended or voided, if that `matters`. */
export function useLobby(keys: readonly string[], matters: (update: Update) => boolean = () => true): void {
  const refresh = (): void => keys.forEach((key) => refreshSoon(key));
  useStream('lobby', {
    watch: (client, options) => client.watchLobby(options),
    onUpdate: (update) => matters(update) && refresh(),
    onConnect: refresh,
  });
}
