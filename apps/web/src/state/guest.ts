import { computed } from '@preact/signals';
import { type Card, type Game, isProblem, newCard, newToken, type PlayerRef } from '#client';
import { type Account, isMe, me, service } from './accounts.js';
import { tokenForCode } from './credentials.js';
import { endToken } from './end-token.js';
import { heldInTab } from './stored.js';
import { refuseSecretAsName } from './typed-secrets.js';
import { isRefusal } from './use-read.js';

interface Seat {
  readonly guest: Account;
  /** A game and its rematches, in order. The guest's token is used in no other. */
  readonly gameIds: readonly string[];
}

/** The second of two at this screen. */
export const seat = heldInTab<Seat>('guest', ({ guest }) => void endToken(guest));

/** A new guest's secrets, from before they are sent until the reply. With them, a repeat registers nobody twice. */
const unanswered = heldInTab<{ name: string; token: string; card: Card }>(
  'new-guest',
  ({ token }) => void endToken({ token, isMadeHere: true }),
);

let hostId = me.value?.id;
computed(() => me.value?.id).subscribe((id) => {
  if (id !== hostId || !id) dismissGuest();
  hostId = id;
});

/** The account with which this tab acts for a player in this game, if it does. */
export function accountIn(
  { id }: Pick<Game, 'id'>,
  player: Pick<PlayerRef, 'id'> | null,
): Account | undefined {
  if (isMe(player)) return me.value;
  const guest = guestIn({ id });
  return guest?.id === player?.id ? guest : undefined;
}

export function guestIn({ id }: Pick<Game, 'id'>): Account | undefined {
  return seat.value?.gameIds.includes(id) ? seat.value.guest : undefined;
}

export async function newGuest(typed: string): Promise<Account> {
  refuseSecretAsName(typed);
  if (unanswered.value?.name.trim().toLowerCase() !== typed.trim().toLowerCase()) forgetUnanswered();
  const { name, token, card } = (unanswered.value ??= { name: typed, token: newToken(), card: newCard() });
  const player = await service
    .register(name, token, undefined, { ...card, shared: true })
    .catch((error: unknown) => {
      if (isRefusal(error)) unanswered.value = null;
      throw isProblem(error, 'name-taken')
        ? new Error(`${error.message} If it is theirs, they type their code instead.`)
        : error;
    });
  unanswered.value = null;
  return { id: player.id, name: player.name, token, code: card.code, shared: true, isMadeHere: true };
}

/** `playerId` is whose code it must be, if the seat is kept for somebody. */
export async function guestWithCode(code: string, token: string, playerId?: string): Promise<Account> {
  const guest = { ...(await tokenForCode(code, token, true)), shared: true, isMadeHere: true };
  if (playerId ? guest.id === playerId : !isMe(guest)) return guest;
  await endToken(guest);
  throw new Error(`That is the code of ${guest.name}. This seat needs the other player’s.`);
}

export function seatGuest(guest: Account, gameIds: readonly string[]): void {
  if (seat.value?.guest.token !== guest.token) dismissGuest();
  seat.value = { guest, gameIds };
}

export function dismissGuest(): void {
  if (seat.value) void endToken(seat.value.guest);
  seat.value = null;
  forgetUnanswered();
}

function forgetUnanswered(): void {
  if (unanswered.value) void endToken({ token: unanswered.value.token, isMadeHere: true });
  unanswered.value = null;
}
