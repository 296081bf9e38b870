import { SHARED_IDLE_MINUTES } from '#contract';
import { me } from './accounts.js';
import { dismissGuest } from './guest.js';
import { openedLink } from './links.js';
import { warning } from './notices.js';
import { signOut } from './session.js';
import { attempt } from './sign-in.js';
import { INPUTS } from './typed-secrets.js';

const CHECK_MS = 10_000;

/** The service would end a shared token that is not used, but the page's own reads use it. */
export function signOutWhenIdle(): void {
  let lastInput = Date.now();

  function check(): void {
    if (Date.now() - lastInput < SHARED_IDLE_MINUTES * 60_000) return;
    dismissGuest();
    [attempt.value, openedLink.value] = [null, null];
    if (!me.value?.shared) return;
    void signOut(me.value);
    warning.value = `Nobody used this page for ${SHARED_IDLE_MINUTES} minutes, so it has signed its player out.`;
  }
  function noteInput(): void {
    // No timer runs while a computer sleeps.
    check();
    lastInput = Date.now();
  }

  setInterval(check, CHECK_MS);
  for (const input of INPUTS) addEventListener(input, noteInput, { capture: true, passive: true });
}
