import { useEffect } from 'preact/hooks';
import { type Game, type KeyOption, newKey, type QuickMatchRequest, type Registration } from '#client';
import { clientOf } from '../state/accounts.js';
import { stored } from '../state/stored.js';
import { isStreaming } from '../state/streams.js';

const WAIT_SECONDS = 15;
const RENEW_MS = 4000;

export interface Seek {
  readonly gameId: string;
  readonly playerId: string;
  /** With its key, so that a renewal just after a pairing opens no second game. */
  readonly request: QuickMatchRequest & KeyOption;
}

/** The quick matches for which this browser's players wait. */
export const seeks = stored<Seek[]>('localStorage', 'seeks', []);

export async function quickMatch(account: Registration, terms: QuickMatchRequest): Promise<Game> {
  const request = { ...terms, waitSeconds: WAIT_SECONDS, idempotencyKey: newKey() };
  const game = await clientOf(account).quickMatch(request);
  if (game.status === 'waiting' && !seeks.value.some(({ gameId }) => gameId === game.id))
    seeks.value = [...seeks.value, { gameId: game.id, playerId: account.id, request }];
  return game;
}

export function dropSeek({ gameId }: Seek): void {
  seeks.value = seeks.value.filter((seek) => seek.gameId !== gameId);
}

/** Only the tab that was last used renews it. So when that is closed, a hidden one keeps nobody waiting. */
export function useRenewal(account: Registration, { gameId, request }: Seek): void {
  const isRenewing = isStreaming.value;
  useEffect(() => {
    if (!isRenewing) return undefined;
    const client = clientOf(account).withOptions({ retries: 0, timeoutMs: RENEW_MS });
    async function askAgain(): Promise<void> {
      // If another device opened the game, this key was not kept, and could open a new one.
      if ((await client.game(gameId)).status === 'waiting') await client.quickMatch(request);
    }
    // If none gets through, the game says so.
    const renew = (): void => void askAgain().catch(() => undefined);
    const timer = setInterval(renew, RENEW_MS);
    renew();
    return () => clearInterval(timer);
  }, [isRenewing, account.token, gameId]);
}
