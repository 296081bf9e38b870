import { type Signal, signal } from '@preact/signals';

/** A value that outlasts the page, and follows other tabs. Where storage is blocked, it lasts as long as the page. */
export function stored<Value>(
  storage: 'localStorage' | 'sessionStorage',
  name: string,
  initial: Value,
): Signal<Value> {
  const key = `fourfold:${location.pathname}:${name}`;
  const attempt = <Result>(action: () => Result): Result | undefined => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };
  const read = (): Value => attempt(() => JSON.parse(window[storage].getItem(key) ?? '') as Value) ?? initial;

  const value = signal(read());
  value.subscribe((current) => attempt(() => window[storage].setItem(key, JSON.stringify(current))));
  addEventListener('storage', (event) => event.key === key && (value.value = read()));
  return value;
}
