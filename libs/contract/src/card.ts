import type { Registration } from './player.js';
import type { Id } from './scalars.js';

/** Crockford's base 32, in which no two characters look alike. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** At five bits each. A code's hash is in exports, so it must hold out against guessing there too. */
const CODE_LENGTH = 15;

/** What a code must be once it is `plainCode`. One that a caller supplies may have other letters and another length. */
export const PLAIN_CODE = /^[0-9A-Z]{12,64}$/;

export const SIGN_IN_WAYS = ['provider', 'code', 'link'] as const;

export type SignInWay = (typeof SIGN_IN_WAYS)[number];

/** How long a shared token lasts without a request. */
export const SHARED_IDLE_MINUTES = 30;

/** What signs a player in on any device. Shown only here: the service keeps their hashes. */
export interface Card {
  /** To type. It lasts until it is replaced. */
  code: string;
  /** For a link, which works once. */
  linkSecret: string;
}

/** The card is left out if none was asked for, or if this is a repeat and the card has been replaced since. */
export interface NewPlayer extends Registration, Partial<Card> {}

/** An organiser also gets a card, and so does a player who supplies one, unless this is a repeat and it has been replaced since. */
export interface NewToken extends Partial<Card> {
  /** Shown only here: the service keeps its hash. */
  token: string;
}

export interface PlayerCard extends Card {
  id: Id;
  name: string;
}

export interface PlayerCards {
  /** In the order of the request. */
  items: readonly PlayerCard[];
}

/** From 15 or more random bytes, like `7G2KM-Q9XWD-4BT0E`. */
export function codeFrom(bytes: Uint8Array): string {
  const characters = Array.from(bytes.subarray(0, CODE_LENGTH), (byte) => ALPHABET[byte % ALPHABET.length]);
  return characters.join('').replace(/(.{5})(?=.)/g, '$1-');
}

/** Without case, spaces and dashes of any kind, and with the digits that O, I and L are taken for. */
export function plainCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/[\s\p{Pd}\p{Cf}\u2212]/gu, '')
    .toUpperCase()
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1');
}

/** Where the web app at `appUrl` takes a card's link. The secret is in the fragment, which no server is sent. */
export function cardLink(appUrl: string, linkSecret: string): string {
  return `${appUrl.replace(/\/*$/, '/')}#/account?link=${linkSecret}`;
}

/** A card that was saved with no link secret has only its token to sign in with. */
export function signInLink(appUrl: string, { linkSecret, token }: Partial<NewToken>): string {
  return linkSecret
    ? cardLink(appUrl, linkSecret)
    : `${appUrl.replace(/\/*$/, '/')}#/account?token=${token ?? ''}`;
}

/** On another device, a link to such an address leads to that device itself. */
export function opensOnlyHere(appUrl: string): boolean {
  return /^(127(\.\d+){3}|0\.0\.0\.0|(.+\.)?localhost\.?|\[::1?\])$/.test(new URL(appUrl).hostname);
}
