import { useEffect } from 'preact/hooks';
import { type Game, type KeyOption, newKey, type QuickMatchRequest, type Registration } from '#client';
import { clientOf } from '../state/accounts.js';
import { stored } from '../state/stored.js';
import { isStreaming } from '../state/streams.js';

export const WAIT_SECONDS = 15;
export const RENEW_MS = 4000;

export interface Seek {
  readonly gameId: string;
  readonly playerId: string;
  /** With its key, so that a renewal just after a pairing opens no second game. */
  readonly request: QuickMatchRequest & KeyOption;
  /** When the last page that kept it went, and asked for its game to be cancelled. */
  readonly leftAt?: number;
}

/** The quick matches for which this browser's players wait. */
export const seeks = stored<Seek[]>('localStorage', 'seeks', []);

export async function quickMatch(
  account: Registration,
  terms: QuickMatchRequest,
  idempotencyKey = newKey(),
): Promise<Game> {
  const request = { ...terms, waitSeconds: WAIT_SECONDS, idempotencyKey };
  const game = await clientOf(account).quickMatch(request);
  if (game.status === 'waiting' && !seeks.value.some(({ gameId }) => gameId === game.id))
    seeks.value = [...seeks.value, { gameId: game.id, playerId: account.id, request }];
  return game;
}

export function dropSeek({ gameId }: Seek): void {
  seeks.value = seeks.value.filter((seek) => seek.gameId !== gameId);
}

export function setLeftAt({ gameId }: Seek, leftAt: number | undefined): void {
  seeks.value = seeks.value.map((seek) => (seek.gameId === gameId ? { ...seek, leftAt } : seek));
}

/** Only the tab that was last used renews it. So when that is closed, a hidden one keeps nobody waiting. */
export function useRenewal(account: Registration, { gameId, request, leftAt }: Seek): void {
  const isRenewing = isStreaming.value && !leftAt;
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
