import { batch } from '@preact/signals';
import { type Card, isProblem, newCard, newToken, type Registration } from '#client';
import {
  type Account,
  clientOf,
  dropVisitor,
  earlierAccounts,
  isKnownShared,
  keep,
  me,
  noteName,
  service,
} from './accounts.js';
import { endToken } from './end-token.js';
import { spendLink } from './links.js';
import { warning } from './notices.js';
import { heldInTab, stored } from './stored.js';
import { isSuspended, suspendedToken } from './suspension.js';
import { isRefusal, useRead } from './use-read.js';

const SPARE = { count: 10, forMs: 7 * 86_400_000 };

/** No stream tells a suspended player that they are reinstated. */
const SUSPENDED_CHECK_MS = 5000;

interface Spare extends Omit<Account, 'id' | 'name'> {
  readonly at: number;
  /** A newcomer has no id yet. */
  readonly playerId?: string;
}

/** Tokens that may work: their request got no answer, or a server has refused them that may since have been put right. */
export const spares = stored<Spare[]>('localStorage', 'spare-tokens', []);
const sharedSpare = heldInTab<Spare>('spare-token', (spare) => void endToken(spare));

interface Sent {
  readonly request: string;
  readonly shared: boolean;
  readonly token: string;
  readonly card: Card;
  /** For a repeat with the other answer to whose device this is. */
  readonly otherToken: string;
}

type Command = (token: string, card: Card) => Promise<Pick<Registration, 'id' | 'name' | 'bot'>>;

/** Sent again with the same secrets, it is not done twice. */
let unanswered: Sent | undefined;

const tabs = new BroadcastChannel(`fourfold:${location.pathname}:session`);
tabs.onmessage = dropVisitor;

/** Whoever was signed in, in any tab, is signed out. */
export function signIn(account: Account): Account {
  if (me.value && me.value.token !== account.token) void endToken(me.value);
  replaceAccount(account);
  [isKnownShared.value, warning.value] = [account.shared === true, ''];
  return account;
}

export function signedInAs({ name }: Account): string {
  return `You are signed in as ${name}.`;
}

/** The browser forgets them first, since the next person may use it while the server is away. */
export async function signOut(account: Account): Promise<string> {
  replaceAccount(null);
  if (!(await endToken(account)) && account.isMadeHere && !account.shared)
    warning.value = `The server has not heard that ${account.name} signed out. If you close this page before it is back, end this device from another.`;
  return `${account.name} is signed out. Nobody is signed in.`;
}

export function signOutRefused(account: Account): void {
  keep(null);
  warning.value = `${account.name} is no longer signed in here. Their token ${account.shared ? 'lapsed or was ended' : 'was ended or replaced'}, or they were erased.`;
}

export function forgetEarlierAccounts(): void {
  for (const { token } of earlierAccounts.value) spendLink(token);
  [earlierAccounts.value, spares.value] = [[], []];
}

function replaceAccount(account: Account | null): void {
  if (me.value && !me.value.isMadeHere) spendLink(me.value.token);
  batch(() => {
    keep(account);
    forgetEarlierAccounts();
    [sharedSpare.value, unanswered] = [null, undefined];
  });
  tabs.postMessage(null);
}

interface Asking {
  /** The same for a repeat. */
  readonly request: string;
  readonly shared: boolean;
  /** Whether the command gives them the card. */
  readonly hasCard?: boolean;
  readonly worksOnce?: boolean;
  readonly playerId?: string;
}

/** Signs in with a token that is saved before it is sent, so that it is not lost with the reply, or with the page. */
export async function withNewToken(asking: Asking, command: Command): Promise<Account> {
  const { request, shared, hasCard, playerId } = asking;
  if (unanswered?.request === request && unanswered.shared !== shared) {
    const account = await withOtherAnswer(unanswered, asking, command);
    if (account) return account;
  }
  if (unanswered?.request !== request || unanswered.shared !== shared)
    unanswered = { request, shared, token: newToken(), card: newCard(), otherToken: newToken() };
  const { token, card } = unanswered;
  const held = { token, shared, isMadeHere: true, code: hasCard ? card.code : undefined };
  addSpare({ ...held, playerId });

  const { id, name, bot } = await command(token, card).catch((error: unknown) => {
    if (isRefusal(error)) dropSpare(token);
    throw error;
  });
  return signIn({ ...held, id, name, bot });
}

/** Resolves with nothing if the first request took no effect. */
async function withOtherAnswer(
  { token, card, otherToken }: Sent,
  { shared, hasCard, worksOnce, playerId }: Asking,
  command: Command,
): Promise<Account | undefined> {
  const first = { token, shared: true, isMadeHere: true, code: hasCard ? card.code : undefined };
  // Out of local storage at once, since this request may get no answer either.
  dropSpare(token);
  addSpare({ ...first, playerId });

  const player = await service
    .withToken(token)
    .me()
    .catch((error: unknown) => {
      if (!isProblem(error, 'unauthenticated')) throw error;
    });
  if (!player) {
    dropSpare(token);
    return undefined;
  }
  const account = { ...first, id: player.id, name: player.name, bot: player.bot };
  // A used link gives no second token, so the tab holds the first, and ends it on leaving.
  if (worksOnce) return signIn(account);

  await (hasCard ? service.signInWithCode(card.code, otherToken, { shared }) : command(otherToken, card));
  void endToken(first);
  return signIn({ ...account, token: otherToken, shared });
}

/** Follows what other devices do to the account: a new name, a new token, its suspension or its erasure. */
export function useAccountCheck(account: Account | undefined, everyMs?: number): void {
  useRead(['token', account?.token], () => check(account as Account), {
    enabled: account !== undefined,
    everyMs: everyMs ?? (isSuspended.value ? SUSPENDED_CHECK_MS : undefined),
  });
}

/** None takes the place of another player. */
export async function trySpares(): Promise<void> {
  const all = (): Spare[] => [...spares.value, ...(sharedSpare.value ? [sharedSpare.value] : [])];
  for (const { at, token, shared, isMadeHere, code } of all()) {
    try {
      const { id, name, bot } = await service.withToken(token).me();
      if (earlierAccounts.value.length > 0 || !all().some((spare) => spare.token === token)) continue;
      if (!me.value || me.value.id === id) signIn({ id, name, bot, token, shared, isMadeHere, code });
      dropSpare(token);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (Date.now() - at > SPARE.forMs) dropSpare(token);
    }
  }
}

async function check(account: Account): Promise<void> {
  try {
    const player = await clientOf(account).me();
    noteName(player);
    if (me.value?.token === account.token) suspendedToken.value = player.suspended ? account.token : null;
  } catch (error) {
    if (!isProblem(error, 'unauthenticated')) throw error;
    // This browser may have replaced it.
    await trySpares();
    if (me.value?.token !== account.token) return;
    const { id, token, shared, isMadeHere } = account;
    if (!shared) addSpare({ token, isMadeHere, playerId: id });
    signOutRefused(account);
    if (error.problem.mergedInto) warning.value = error.message;
  }
}

function addSpare(held: Omit<Spare, 'at'>): void {
  const spare = { ...held, at: Date.now() };
  if (spare.shared) sharedSpare.value = spare;
  else
    spares.value = [...spares.value.filter(({ token }) => token !== spare.token), spare].slice(-SPARE.count);
}

function dropSpare(token: string): void {
  if (sharedSpare.value?.token === token) sharedSpare.value = null;
  spares.value = spares.value.filter((spare) => spare.token !== token);
}
