import { signal } from '@preact/signals';
import { ConnectionError, isProblem, type NewPlayer, newToken, type Registration } from '#client';
import { adminToken, service } from '../../state/accounts.js';
import { stored } from '../../state/stored.js';
import { isRefusal } from '../../state/use-read.js';
import { admin } from '../admin.js';
import { dropIssued, type IssuedCard, noteIssued } from './issued.js';

/** To register a name, or to issue a token for an id. A repeat with the same token gives the same card. */
export type CardRequest = { readonly token: string } & (
  { readonly name: string; readonly id?: undefined } | { readonly id: string; readonly name?: undefined }
);

/** Each is saved before it is sent, and until it is answered, so that neither a lost reply nor a reload loses its card. */
export const unansweredRequests = stored<readonly CardRequest[]>('sessionStorage', 'card-requests', []);

export const tokensUnderWay = signal<readonly string[]>([]);

export function register(name: string): Promise<NewPlayer> {
  const earlier = unansweredRequests.value.find((request) => request.name === name);
  return send(earlier ?? { name, token: newToken() });
}

export function issueToken(id: string): Promise<NewPlayer> {
  const earlier = unansweredRequests.value.find((request) => request.id === id);
  return send(earlier ?? { id, token: newToken() });
}

export async function send(request: CardRequest): Promise<NewPlayer> {
  const { token } = request;
  const isWaiting = (): boolean => unansweredRequests.value.some((other) => other.token === token);
  const forget = (): void => {
    unansweredRequests.value = unansweredRequests.value.filter((other) => other.token !== token);
  };
  tokensUnderWay.value = [...tokensUnderWay.value, token];
  if (!isWaiting()) unansweredRequests.value = [...unansweredRequests.value, request];
  try {
    const player = await (request.id === undefined
      ? registered(request.name, token)
      : replacing([request.id], () => reissued(request.id, token)));
    // The tab may have been locked meanwhile.
    if (isWaiting()) noteIssued(await withCards([player]));
    forget();
    return player;
  } catch (error) {
    if (isFinalRefusal(error)) forget();
    throw error;
  } finally {
    tokensUnderWay.value = tokensUnderWay.value.filter((other) => other !== token);
  }
}

/** No device is signed out. */
export async function issueCards(ids: readonly string[]): Promise<void> {
  const { items } = await replacing(ids, () => admin().issueCards(ids)).catch((error: unknown) => {
    if (!(error instanceof ConnectionError)) throw error;
    throw new Error(
      'No answer came, so the old card may have ended. Ask again, which replaces whatever was made.',
    );
  });
  if (adminToken.value) noteIssued(items);
}

/** A repeat's reply has no card if the first attempt made none, or if that one has been replaced. */
export async function withCards(players: readonly NewPlayer[]): Promise<IssuedCard[]> {
  const lacking = players.flatMap(({ id, code }) => (code ? [] : id));
  const cards = lacking.length > 0 ? (await admin().issueCards(lacking)).items : [];
  return players.map((player) => ({ ...player, ...cards.find(({ id }) => id === player.id) }));
}

/** That the key is refused says nothing of an earlier attempt. */
export function isFinalRefusal(error: unknown): boolean {
  return isRefusal(error) && !isProblem(error, 'unauthenticated', 'forbidden');
}

export async function ownerOf(token: string): Promise<Registration | undefined> {
  try {
    const { id, name } = await service.withToken(token).me();
    return { id, name, token };
  } catch (error) {
    if (!isProblem(error, 'unauthenticated')) throw error;
    return undefined;
  }
}

/** A repeat is refused if the first attempt went through, and the player has been renamed since. */
async function registered(name: string, token: string): Promise<NewPlayer> {
  try {
    return await admin().createPlayer(name, token);
  } catch (error) {
    const owner = isProblem(error, 'name-taken', 'invalid-request') && (await ownerOf(token));
    if (!owner) throw error;
    return admin().createPlayer(owner.name, token);
  }
}

async function reissued(id: string, token: string): Promise<NewPlayer> {
  const { name } = await admin().player(id);
  return { id, name: name ?? '', ...(await admin().replaceToken(id, token)) };
}

/** Their cards on the screen may stop working, though no reply comes. */
async function replacing<Reply>(ids: readonly string[], work: () => Promise<Reply>): Promise<Reply> {
  const dropped = dropIssued(ids);
  try {
    return await work();
  } catch (error) {
    if (isRefusal(error)) noteIssued(dropped);
    throw error;
  }
}
