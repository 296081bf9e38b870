import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { Failure, Loading } from './states.js';

const NOT_LOADED = new Error('This part of the app could not be loaded.');

/** A page whose code is fetched when it is first shown. Only a reload tries again, since a browser remembers a failed import. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | Error>();

  return function Lazy(props: Props) {
    useEffect(
      () =>
        void load()
          .catch(() => NOT_LOADED)
          .then((result) => (loaded.value = result)),
      [],
    );
    const Component = loaded.value;
    // The page had no heading when the app moved the focus.
    useLayoutEffect(() => {
      if (!document.activeElement?.closest('main'))
        document.querySelector('h1')?.focus({ preventScroll: true });
    }, [Component]);
    if (Component instanceof Error) return <Failure error={Component} retry={() => location.reload()} />;
    return Component ? <Component {...props} /> : <Loading />;
  };
}
