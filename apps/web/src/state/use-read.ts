import { keepPreviousData, type QueryKey, useQuery } from '@tanstack/preact-query';
import { type FourfoldClient, isProblem } from '#client';
import { reader } from './accounts.js';
import { cache, FRESH_MS } from './cache.js';
import { isStreaming } from './streams.js';

/** A stream tells of most changes, though not of new names. */
const EVERY_MS = { withStreams: FRESH_MS, without: 5000 };

/** As the cache has it. */
export interface Answer<Value> {
  readonly value: Value;
  /** How many of the latest events it lacks. */
  readonly eventsBehind: number;
}

export interface Read<Value> extends Partial<Answer<Value>> {
  readonly error?: unknown;
  /** The value is that of the last key, and this key's is on its way. */
  readonly isChanging: boolean;
  readonly reload: () => void;
}

interface Options<Value> {
  readonly enabled?: boolean;
  /** How often it is read again, at the least. */
  readonly everyMs?: number | ((last: Value | undefined) => number);
  readonly inBackground?: boolean;
  /** Its key changes whenever it does, as a rule. So no timer reads it again, unless it failed or was behind. */
  readonly followsKey?: boolean;
  /** It cannot change, so it is read once. */
  readonly isFinal?: boolean;
}

/** `key` must have all that `read` depends on. Its first part is what streams have read again. */
export function useRead<Value>(
  key: QueryKey,
  read: (client: FourfoldClient) => Promise<Value>,
  { enabled = true, everyMs = Infinity, inBackground, followsKey, isFinal }: Options<Value> = {},
): Read<Value> {
  const usualMs = isStreaming.value ? EVERY_MS.withStreams : EVERY_MS.without;
  const { data, error, errorUpdateCount, isPlaceholderData, refetch } = useQuery<Answer<Value>>(
    {
      queryKey: key,
      async queryFn({ signal }) {
        let eventsBehind = 0;
        const onStale = (events: number): void => void (eventsBehind = events);
        return {
          value: await read(reader.peek().withOptions({ signal, retries: 2, onStale })),
          eventsBehind,
        };
      },
      enabled,
      placeholderData: enabled && !isFinal ? keepPreviousData : undefined,
      staleTime: isFinal ? 'static' : 0,
      refetchIntervalInBackground: inBackground,
      refetchInterval({ state }) {
        const isTroubled = state.data?.eventsBehind || (state.error && !isRefusal(state.error));
        const wantedMs = typeof everyMs === 'number' ? everyMs : everyMs(state.data?.value);
        const isSettled = isFinal || (followsKey && !isTroubled);
        return !isSettled && Math.min(wantedMs, isTroubled ? EVERY_MS.without : usualMs);
      },
    },
    cache,
  );
  const reload = (): void => void refetch();
  // Each new attempt after a failure would bring back the last key's value.
  if (isPlaceholderData && errorUpdateCount > 0) return { isChanging: false, reload };
  return { ...data, error: error ?? undefined, isChanging: isPlaceholderData, reload };
}

/** For what a reply or a stream has told. */
export function remember(key: QueryKey, value: unknown): void {
  cache.setQueryData<Answer<unknown>>(key, { value, eventsBehind: 0 });
}

/** Asking again would get the same. */
export function isRefusal(error: unknown): boolean {
  return isProblem(error) && error.status < 500 && error.status !== 429;
}
