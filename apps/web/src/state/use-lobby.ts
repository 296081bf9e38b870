import { useEffect, useRef } from 'preact/hooks';
import type { Update } from '#client';
import { useStream } from './use-stream.js';

/** Calls back when such a game event may have changed what is shown, within a second. */
export function useLobby(refresh: () => void, matters: (update: Update) => boolean = () => true): void {
  const timer = useRef<number | undefined>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  function soon(): void {
    timer.current ??= setTimeout(() => {
      timer.current = undefined;
      refresh();
    }, 1000);
  }
  useStream(
    {
      watch: (client, options) => client.watchLobby(options),
      onUpdate: (update) => matters(update) && soon(),
      onConnect: soon,
    },
    [],
  );
}
