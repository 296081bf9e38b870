import { type Card, isProblem, newCard, newToken, type Registration, type SignInResult } from '#client';
import { type Account, clientOf, me, service } from './accounts.js';
import { endToken } from './end-token.js';
import { refuseSecretAsName } from './typed-secrets.js';
import { warning } from './notices.js';
import { previousPlace, redirect, route } from './route.js';
import { signedInAs, signIn } from './session.js';
import { goToProvider, heldInTab } from './stored.js';
import { isRefusal } from './use-read.js';

/** A sign-in with the provider. Each step is saved before it is sent, so that a reload repeats it. */
export interface Attempt {
  readonly secret: string;
  /** The player's, if this succeeds. */
  readonly token: string;
  /** Theirs too, if they register. */
  readonly card: Card;
  readonly shared: boolean;
  /** It was begun to link the player who is signed in, and signs no other in. */
  readonly isLinking: boolean;
  readonly returnTo: string;
  /** What the provider sent the browser back with, until the service has judged it. */
  readonly answer?: string;
  /** Nobody is linked to the account yet. */
  readonly ticket?: string;
  /** What the provider calls that account. */
  readonly account?: string;
}

export const attempt = heldInTab<Attempt>('sign-in', endUnclaimed);

export async function beginSignIn(shared: boolean, isLinking: boolean): Promise<void> {
  const returnTo = placeToReturnTo();
  const { url, secret } = await service.beginSignIn();
  attempt.value = { secret, token: newToken(), card: newCard(), shared, isLinking, returnTo };
  goToProvider(url);
}

function isGivenUp({ secret }: Attempt): boolean {
  return attempt.value?.secret !== secret;
}

/** If a reply was lost, its token works. */
function endUnclaimed({ token, answer }: Attempt): void {
  if (answer) void endToken({ token, isMadeHere: true });
}

/** Whoever goes to another page has given up. */
export function dropAttemptElsewhere(): void {
  if (route.value.path[0] === 'sign-in' || !attempt.value) return;
  endUnclaimed(attempt.value);
  attempt.value = null;
}

/** Takes the provider's answer out of the address, so that its code is neither in the history nor in a copied link. */
export function takeAnswer(): void {
  const query = new URLSearchParams(location.search);
  if (!(query.has('code') || query.has('error')) || !(query.has('state') || attempt.value)) return;
  attempt.value &&= { ...attempt.value, answer: location.search, ticket: undefined };
  redirect('sign-in');
}

/** Resolves with nothing if it has come to a ticket. */
export async function finishSignIn(): Promise<string | undefined> {
  if (!attempt.value?.answer) return undefined;
  const { answer, ...begun } = attempt.value;
  let result: SignInResult;
  try {
    result = await service.finishSignIn(begun.secret, answer, begun.token, { shared: begun.shared });
  } catch (error) {
    if (isGivenUp(begun)) throw error;
    const restart = isProblem(error, 'sign-in-failed') ? error.problem.restart : undefined;
    if (restart) {
      attempt.value = { ...begun, secret: restart.secret };
      goToProvider(restart.url);
      return undefined;
    }
    // The code is still good if the provider was only away.
    if (isRefusal(error) && !isProblem(error, 'provider-unavailable')) attempt.value = begun;
    throw error;
  }

  const { player, ticket, account } = result;
  if (isGivenUp(begun)) {
    if (player) await endToken({ ...player, isMadeHere: true });
    return undefined;
  }
  attempt.value = { ...begun, ticket: ticket ?? undefined, account: account ?? undefined };
  if (player) return arrive({ ...player, shared: begun.shared, isMadeHere: true }, begun.isLinking);
  return undefined;
}

export async function linkPlayer(account: Registration, ticket: string): Promise<string> {
  await clientOf(account).link(ticket);
  leaveSignIn();
  return `${account.name} is linked, and can now sign in on any device.`;
}

export async function registerPlayer(
  name: string,
  { token, card, shared }: Attempt,
  ticket: string,
): Promise<string> {
  refuseSecretAsName(name);
  const player = await service
    .register(name, token, ticket, { ...card, shared })
    .catch(async (error: unknown) => {
      if (!isProblem(error, 'invalid-request', 'sign-in-failed')) throw error;
      // A request whose reply was lost may have registered them, under the name that was typed then.
      return service
        .withToken(token)
        .me()
        .catch(() => Promise.reject(error));
    });
  return arrive(
    { id: player.id, name: player.name, token, shared, isMadeHere: true, code: card.code },
    false,
  );
}

export function leaveSignIn(): void {
  if (route.value.path[0] === 'sign-in') redirect(attempt.value?.returnTo ?? '');
  dropAttemptElsewhere();
}

function arrive(player: Account, isLinking: boolean): string {
  const before = me.value;
  leaveSignIn();
  if (!isLinking || !before || before.id === player.id) return signedInAs(signIn(player));
  void endToken(player);
  warning.value = `That account at the provider is ${player.name}’s, so ${before.name} was not linked to it.`;
  return '';
}

function placeToReturnTo(): string {
  const [section] = route.value.path;
  if (section === 'sign-in') return attempt.value?.returnTo ?? '';
  // A newcomer comes to the account page on the way to something else.
  const before = section === 'account' && !me.value ? previousPlace() : undefined;
  return before !== undefined && !/^(account|sign-in)/.test(before) ? before : location.hash.slice(2);
}
