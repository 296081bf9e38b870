import { signal } from '@preact/signals';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type FourfoldClient, isProblem, type Update, type WatchOptions } from '#client';
import { reader } from './accounts.js';

/** A stream that is resumed sooner than this is no news. */
const GRACE_MS = 1000;

export const isOffline = signal(false);

const isHidden = signal(document.hidden);
document.addEventListener('visibilitychange', () => (isHidden.value = document.hidden));

interface Listener {
  readonly watch: (client: FourfoldClient, options: WatchOptions) => AsyncIterable<Update>;
  readonly onUpdate: (update: Update) => void;
  /** Also after each gap. */
  readonly onConnect?: () => void;
  /** Over HTTP/1.1 a browser has six connections to a server, so other streams give theirs up in a hidden tab. */
  readonly inBackground?: boolean;
}

/** Follows a stream while the component is shown. Returns the refusal that ended it, if one has. */
export function useStream(listener: Listener, inputs: readonly unknown[]): unknown {
  const [error, setError] = useState<unknown>();
  const latest = useRef(listener);
  latest.current = listener;
  const client = reader.value;
  const isPaused = !listener.inBackground && isHidden.value;

  useEffect(() => {
    if (isPaused) return undefined;
    const leaving = new AbortController();
    let timer: number | undefined;

    function onConnection(isConnected: boolean): void {
      clearTimeout(timer);
      if (isConnected) isOffline.value = false;
      else timer = setTimeout(() => (isOffline.value = true), GRACE_MS);
      if (isConnected) latest.current.onConnect?.();
    }
    async function follow(): Promise<void> {
      const patient = client.withOptions({ signal: leaving.signal, retries: Infinity });
      for await (const update of listener.watch(patient, { onConnection })) latest.current.onUpdate(update);
    }
    function end(): void {
      clearTimeout(timer);
      isOffline.value = false;
    }

    setError(undefined);
    timer = setTimeout(() => (isOffline.value = true), 5 * GRACE_MS);
    follow().catch((failure: unknown) => {
      if (leaving.signal.aborted) return;
      end();
      // A store that was restored does not know the place to resume from.
      setError(
        isProblem(failure, 'invalid-request')
          ? new Error('The server has gone back in time. Reload the page.')
          : failure,
      );
    });
    return () => {
      leaving.abort();
      end();
    };
  }, [client, isPaused, ...inputs]);

  return error;
}
