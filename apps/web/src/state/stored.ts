import { type Signal, signal } from '@preact/signals';

/** Browsers round their clocks. */
const CLOCK_SLACK_MS = 50;

/** As long as the service waits for a sign-in. */
const AT_PROVIDER_MS = 600_000;

const navigationBegan = Date.now() - performance.now();
const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
const isReload = navigation?.type === 'reload';
const isBackFromProvider = /[?&](code|error)=/.test(location.search);

const keyOf = (name: string): string => `fourfold:${location.pathname}:${name}`;

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** A value that outlasts the page, and follows other tabs. Where storage is blocked, it lasts as long as the page. */
export function stored<Value>(
  storage: 'localStorage' | 'sessionStorage',
  name: string,
  initial: Value,
): Signal<Value> {
  const key = keyOf(name);
  const read = (): Value => attempt(() => JSON.parse(window[storage].getItem(key) ?? '') as Value) ?? initial;

  let known = read();
  const value = signal(known);
  const follow = (): Value => (value.value = known = read());

  value.subscribe((current) => {
    // What was only read is never written back: another tab may have changed it since, as by signing out.
    if (current !== known) attempt(() => window[storage].setItem(key, JSON.stringify(current)));
    known = current;
  });
  addEventListener('storage', (event) => event.key === key && follow());
  // A page in the back/forward cache hears of no change.
  addEventListener('pageshow', ({ persisted }) => persisted && storage === 'localStorage' && follow());
  return value;
}

export const isGoingToProvider = signal(false);

/** What is `heldInTab` waits for the provider's answer. */
export function goToProvider(url: string): void {
  isGoingToProvider.value = true;
  location.assign(url);
}

interface Parked<Value> {
  readonly value: Value;
  readonly until: number;
  readonly isForProvider: boolean;
}

/**
 * A value that outlasts a reload and a visit to the provider, and nothing else. A browser copies session storage into a
 * duplicated tab and restores it with a closed one. So it is there only between two pages, and counts only if the second
 * is a reload that began before the first had gone. Otherwise it goes to `onAbandoned`.
 */
export function heldInTab<Value>(name: string, onAbandoned?: (value: Value) => void): Signal<Value | null> {
  const key = keyOf(`held:${name}`);
  function take(): Parked<Value> | undefined {
    const parked = attempt(() => JSON.parse(sessionStorage.getItem(key) ?? '') as Parked<Value>);
    attempt(() => sessionStorage.removeItem(key));
    return parked;
  }

  const held = signal<Value | null>(null);
  const parked = take();
  if (parked && navigationBegan <= parked.until && (parked.isForProvider ? isBackFromProvider : isReload))
    held.value = parked.value;
  else if (parked) queueMicrotask(() => onAbandoned?.(parked.value));

  addEventListener('pagehide', () => {
    const until = Date.now() + (isGoingToProvider.value ? AT_PROVIDER_MS : CLOCK_SLACK_MS);
    const parking = { value: held.value, until, isForProvider: isGoingToProvider.value };
    if (held.value) attempt(() => sessionStorage.setItem(key, JSON.stringify(parking)));
  });
  addEventListener('pageshow', ({ persisted }) => {
    if (!persisted) return;
    const { value } = held;
    take();
    [held.value, isGoingToProvider.value] = [null, false];
    if (value) onAbandoned?.(value);
  });
  return held;
}
