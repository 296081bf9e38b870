import { useLayoutEffect, useState } from 'preact/hooks';
import { secretIn } from '#contract';

const IDLE_MS = 90_000;

/** A screen reader may send only the click. */
export const INPUTS = ['pointerdown', 'click', 'keydown', 'wheel'];

export function refuseSecretAsName(name: string): void {
  const kind = secretIn(name)?.kind;
  if (kind)
    throw new Error(
      `That looks like a ${kind}, and a name is public. Sign in with it instead, or choose another name.`,
    );
}

/** The text of a field, which is cleared once the page is idle, so that the next person cannot read a secret in it. */
export function useFieldText(field: 'secret' | 'name'): [string, (text: string) => void] {
  const [text, setText] = useState('');
  useLayoutEffect(() => {
    if (field === 'name' ? !secretIn(text) : !text) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function wait(): void {
      clearTimeout(timer);
      timer = setTimeout(() => setText(''), IDLE_MS);
    }
    wait();
    for (const input of INPUTS) addEventListener(input, wait, { capture: true, passive: true });
    return () => {
      clearTimeout(timer);
      for (const input of INPUTS) removeEventListener(input, wait, { capture: true });
    };
  }, [text]);
  return [text, setText];
}
