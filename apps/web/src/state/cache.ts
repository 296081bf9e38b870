import { MutationCache, QueryCache, QueryClient, type QueryKey } from '@tanstack/preact-query';
import { isProblem } from '#client';

/** Events that come within this time cost one read. */
const GATHER_MS = 500;

/** Whatever is shown is read again this often, so a return to the tab reads only what is overdue. */
export const FRESH_MS = 30_000;

/** All that this tab knows of the server. Pages read it, and streams and commands change it or have it read again. */
export const cache = new QueryClient({
  queryCache: new QueryCache({ onError: checkTokensAfter }),
  mutationCache: new MutationCache({ onError: checkTokensAfter }),
  // The client retries, and a browser that thinks it is offline may still reach a server nearby.
  defaultOptions: {
    queries: {
      retry: false,
      networkMode: 'always',
      refetchOnReconnect: true,
      refetchOnWindowFocus: ({ state }) => Date.now() - state.dataUpdatedAt > FRESH_MS,
    },
    mutations: { networkMode: 'always' },
  },
});

const awaited = new Set<string>();

/** Reads everything again. A read that is under way may be from before the change. */
export async function refreshAll(): Promise<void> {
  await cache.cancelQueries({ predicate: (query) => !query.isStatic() });
  await cache.invalidateQueries();
}

/** What one token has read is not shown to the next, nor to nobody. Anybody may know the club's settings. */
export async function forgetAll(): Promise<void> {
  const filters = { predicate: ({ queryKey }: { queryKey: QueryKey }) => queryKey[0] !== 'club' };
  const reading = cache.resetQueries(filters);
  cache.removeQueries({ ...filters, type: 'inactive' });
  await reading;
}

/** Reads again whatever has a key that begins so, once the reads that are under way have ended. */
export function refreshSoon(...queryKey: QueryKey): void {
  const name = JSON.stringify(queryKey);
  if (awaited.has(name)) return;
  awaited.add(name);
  setTimeout(() => {
    awaited.delete(name);
    if (cache.isFetching({ queryKey }) > 0) refreshSoon(...queryKey);
    else void cache.invalidateQueries({ queryKey });
  }, GATHER_MS);
}

export function checkTokensAfter(error: unknown): void {
  if (isProblem(error, 'unauthenticated', 'suspended'))
    void cache.invalidateQueries({ queryKey: ['token'] }, { cancelRefetch: false });
}
