import { useEffect, useState } from 'preact/hooks';
import type { FourfoldClient } from '#client';
import { reader } from './accounts.js';

export interface Load<Value> {
  /** The last that was read, also while the next is on its way. */
  readonly value?: Value;
  readonly error?: unknown;
  readonly reload: () => void;
}

/** Reads at first, when `inputs` change, and on `reload`. Reloads that come during a read become one more after it. */
export function useLoad<Value>(
  read: (client: FourfoldClient) => Promise<Value>,
  inputs: readonly unknown[],
): Load<Value> {
  const [state, setState] = useState<Omit<Load<Value>, 'reload'>>({});
  const [control] = useState({ reload: (): void => undefined });
  const client = reader.value;

  useEffect(() => {
    const leaving = new AbortController();
    let wanted = 0;

    async function keepReading(): Promise<void> {
      while (wanted > 0 && !leaving.signal.aborted) {
        wanted = 1;
        const next = await read(client.withOptions({ signal: leaving.signal, retries: 2 })).then(
          (value) => ({ value, error: undefined }),
          (error: unknown) => ({ error }),
        );
        setState((last) => (leaving.signal.aborted ? last : { ...last, ...next }));
        wanted--;
      }
    }
    control.reload = () => void (++wanted === 1 && keepReading());
    control.reload();
    return () => leaving.abort();
  }, [client, ...inputs]);

  return { ...state, reload: () => control.reload() };
}
