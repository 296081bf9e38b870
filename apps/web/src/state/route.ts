import { signal } from '@preact/signals';

// Routes are in the fragment, which needs nothing of the server and is never sent to it.

interface Route {
  readonly path: readonly string[];
  readonly query: Readonly<Partial<Record<string, string>>>;
}

function readRoute(): Route {
  const [path = '', query] = location.hash.slice(1).split('?');
  return {
    path: path.split('/').filter(Boolean).map(decoded),
    query: Object.fromEntries(new URLSearchParams(query)),
  };
}

/** A link may have been cut in the middle of a character. */
function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

export const route = signal(readRoute());

addEventListener('hashchange', () => (route.value = readRoute()));

export function go(path: string): void {
  location.hash = `/${path}`;
}

/** So that the address can be shared, without a step in the history for each change. */
export function setQuery(changes: Route['query']): void {
  const entries = Object.entries({ ...route.value.query, ...changes }).filter(([, value]) => value);
  const query = new URLSearchParams(entries as string[][]).toString();
  route.value = { ...route.value, query: Object.fromEntries(entries) };
  try {
    history.replaceState(
      null,
      '',
      `#/${route.value.path.map(encodeURIComponent).join('/')}${query && '?'}${query}`,
    );
  } catch {
    // Safari refuses more than a hundred of these in a few seconds, as from a slider.
  }
}

export function linkTo(path: string): string {
  return new URL(`#/${path}`, location.href).href;
}
