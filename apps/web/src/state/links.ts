import { me } from './accounts.js';
import { warning } from './notices.js';
import { route, setQuery } from './route.js';
import { heldInTab, stored } from './stored.js';

const REMEMBERED = 2000;

/** The secret of a card's link, or a token, from the address. It waits for the answer to whose device this is. */
export const openedLink = heldInTab<{ kind: 'link' | 'token'; secret: string }>('link');

/** A page cannot take an address out of the browser's own history, so it remembers which links not to follow again. */
const spent = stored<number[]>('localStorage', 'opened-links', []);

/** FNV-1a, since a page that is served over plain HTTP has no `crypto.subtle`. Its 32 bits give no secret away. */
function fingerprint(secret: string): number {
  return Array.from(secret).reduce(
    (hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193),
    0x811c9dc5,
  );
}

export const SPENT =
  'That link has been used in this browser before, so it signs nobody in. If it is yours, type your code.';

export function isSpent(secret: string): boolean {
  return spent.value.includes(fingerprint(secret));
}

export function spendLink(secret: string): void {
  if (!isSpent(secret)) spent.value = [...spent.value, fingerprint(secret)].slice(-REMEMBERED);
}

/** Takes a link's secret out of the address. */
export function takeLink(): void {
  const { path, query } = route.value;
  const secret = query.link ?? query.token;
  if (path[0] !== 'account') openedLink.value = null;
  if (path[0] !== 'account' || !secret) return;

  setQuery({ link: undefined, token: undefined });
  if (secret === me.value?.token || secret === openedLink.value?.secret) return;
  const wasSpent = isSpent(secret);
  spendLink(secret);
  openedLink.value = wasSpent ? null : { kind: query.link ? 'link' : 'token', secret };
  if (wasSpent) warning.value = SPENT;
}
