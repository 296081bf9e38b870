import { isProblem, newToken, type Registration } from '#client';
import { clientOf, hasBeenLeft, me, service, signedInAs } from './accounts.js';
import { warning } from './notices.js';
import { previousPlace, redirect, route } from './route.js';
import { stored } from './stored.js';
import { isRefusal } from './use-read.js';

/** A sign-in with the provider. Each step is saved before it is sent, so that a reload repeats it. */
interface Attempt {
  readonly secret: string;
  /** The player's, if this succeeds. */
  readonly token: string;
  readonly returnTo: string;
  /** What the provider sent the browser back with, until the service has judged it. */
  readonly answer?: string;
  /** Nobody is linked to the account yet. */
  readonly ticket?: string;
}

export const attempt = stored<Attempt | null>('sessionStorage', 'sign-in', null);

export async function beginSignIn(): Promise<void> {
  const returnTo = placeToReturnTo();
  const { url, secret } = await service.beginSignIn();
  attempt.value = { secret, token: newToken(), returnTo };
  const address = new URL(url);
  // Or else the provider answers at once, for the last person whom it saw in this browser.
  if (hasBeenLeft.value || me.value) address.searchParams.set('prompt', 'login');
  location.assign(address);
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
  const { player, ticket } = await service
    .finishSignIn(begun.secret, answer, begun.token)
    .catch((error: unknown) => {
      // The code is still good if the provider was only away.
      if (isRefusal(error) && !isProblem(error, 'provider-unavailable')) attempt.value = begun;
      throw error;
    });
  if (player) return arrive(player);
  attempt.value = { ...begun, ticket: ticket ?? undefined };
  return undefined;
}

export async function linkPlayer(account: Registration, ticket: string): Promise<string> {
  await clientOf(account).link(ticket);
  leaveSignIn();
  return `${account.name} is linked, and can now sign in on any device.`;
}

export async function registerPlayer(name: string, token: string, ticket: string): Promise<string> {
  const player = await service.register(name, token, ticket).catch(async (error: unknown) => {
    if (!isProblem(error, 'invalid-request', 'sign-in-failed')) throw error;
    // A request whose reply was lost may have registered them, under the name that was typed then.
    return service
      .withToken(token)
      .me()
      .catch(() => Promise.reject(error));
  });
  return arrive({ id: player.id, name: player.name, token });
}

export function leaveSignIn(): void {
  if (route.value.path[0] === 'sign-in') redirect(attempt.value?.returnTo ?? '');
  attempt.value = null;
}

function arrive(player: Registration): string {
  const before = me.value;
  const sentence = signedInAs(player);
  if (before && before.id !== player.id)
    warning.value = `That account at the provider is ${player.name}’s. ${before.name} was not linked to it, and is still kept in this browser.`;
  leaveSignIn();
  return sentence;
}

function placeToReturnTo(): string {
  const [section] = route.value.path;
  if (section === 'sign-in') return attempt.value?.returnTo ?? '';
  // A newcomer comes to the account page on the way to something else.
  const before = section === 'account' && !me.value ? previousPlace() : undefined;
  return before !== undefined && !/^(account|sign-in)/.test(before) ? before : location.hash.slice(2);
}
