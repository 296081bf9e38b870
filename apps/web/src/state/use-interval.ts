import { useEffect } from 'preact/hooks';

/** It rests while the tab is hidden. */
export function useInterval(tick: () => void, milliseconds: number | undefined): void {
  useEffect(() => {
    if (milliseconds === undefined) return undefined;
    const timer = setInterval(() => document.hidden || tick(), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
}
