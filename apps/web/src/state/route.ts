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

let previous: string | undefined;

addEventListener('hashchange', ({ oldURL }) => {
  previous = new URL(oldURL).hash.slice(2);
  route.value = readRoute();
});

/** The path and query of the page before this one, unless the app was opened here. */
export function previousPlace(): string | undefined {
  return previous;
}

/** With no step in the history, and with no query left before the `#`. */
export function redirect(place: string): void {
  history.replaceState(null, '', `${location.pathname}#/${place}`);
  route.value = readRoute();
}

export function go(path: string): void {
  location.hash = `/${path}`;
}

/** So that the address can be shared, without a step in the history for each change. */
export function setQuery(changes: Route['query']): void {
  const query = { ...route.value.query, ...changes };
  route.value = { ...route.value, query: Object.fromEntries(filled(query)) };
  try {
    history.replaceState(
      history.state,
      '',
      hrefOf(route.value.path.map(encodeURIComponent).join('/'), query),
    );
  } catch {
    // Safari refuses more than a hundred of these in a few seconds, as from a slider.
  }
}

export function hrefOf(path: string, query: Route['query']): string {
  const search = new URLSearchParams(filled(query)).toString();
  return `#/${path}${search && '?'}${search}`;
}

function filled(query: Route['query']): [string, string][] {
  return Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
}

export function linkTo(path: string): string {
  return new URL(`#/${path}`, location.href).href;
}

/** The props of a field whose value is in the address. */
export function bindQuery(name: string, initial = ''): { value: string; onValue: (value: string) => void } {
  return { value: route.value.query[name] ?? initial, onValue: (value) => setQuery({ [name]: value }) };
}
