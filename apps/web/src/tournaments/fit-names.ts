import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** A name that would have to be smaller than this takes two lines, in the height of one. */
const LEAST_SCALE = 0.68;

/** Nobody can scroll or point at a projector, so a name that is too long for its place is set smaller. */
export function useFittedNames(root: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const screen = root.current;
    if (!screen) return undefined;
    const fitAll = (): void => screen.querySelectorAll<HTMLElement>(':is(.name, .entrant) bdi').forEach(fit);
    const [changes, sizes] = [new MutationObserver(fitAll), new ResizeObserver(fitAll)];
    changes.observe(screen, { subtree: true, childList: true, characterData: true });
    sizes.observe(screen);
    return () => [changes, sizes].forEach((observer) => observer.disconnect());
  }, []);
}

function fit(name: HTMLElement): void {
  name.style.fontSize = '';
  name.classList.remove('two-lines');
  const scale = name.clientWidth / name.scrollWidth;
  if (scale < LEAST_SCALE) name.classList.add('two-lines');
  else if (scale < 1) name.style.fontSize = `${Math.floor(97 * scale)}%`;
}
