import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { type FourfoldClient, type Game, isProblem, type Registration } from '#client';
import { stored } from '../state/stored.js';
import { useRead } from '../state/use-read.js';
import { Banner } from '../ui/notices.js';
import { Name } from '../ui/words.js';
import { isShown } from './is-shown.js';

const MAX_AWAITED = 5;

/** The last invitations that this browser's players have sent, until they know the answer. */
export const awaited = stored<{ gameId: string; playerId: string }[]>('localStorage', 'sent-invitations', []);

export function awaitAnswer({ id: playerId }: Registration, { id: gameId }: Game): void {
  if (!awaited.value.some((sent) => sent.gameId === gameId))
    awaited.value = [...awaited.value, { gameId, playerId }].slice(-MAX_AWAITED);
}

/** Says which of a player's invitations were declined. Those that are still `waiting` need no asking. */
export function Declines({ account, waiting }: { account: Registration; waiting: readonly Game[] }): VNode {
  const ids = waiting.map(({ id }) => id);
  useEffect(() => {
    for (const game of waiting.slice(0, MAX_AWAITED).reverse()) awaitAnswer(account, game);
  }, [ids.join()]);

  return (
    <>
      {awaited.value
        .filter(({ gameId, playerId }) => playerId === account.id && !ids.includes(gameId))
        .map(({ gameId }) => (
          <Decline key={gameId} gameId={gameId} />
        ))}
    </>
  );
}

async function readAnswer(client: FourfoldClient, id: string): Promise<{ game: Game; isDeclined: boolean }> {
  const game = await client.game(id);
  const last = game.status === 'cancelled' ? (await client.events(id)).items.at(-1) : undefined;
  return { game, isDeclined: last?.type === 'GameCancelled' && last.data.reason === 'declined' };
}

function Decline({ gameId }: { gameId: string }): VNode | null {
  const { value, error } = useRead(['invitations', 'answer', gameId], (client) => readAnswer(client, gameId));
  const forget = (): void => void (awaited.value = awaited.value.filter((sent) => sent.gameId !== gameId));
  const isAnswered = value ? value.game.status !== 'waiting' : isProblem(error, 'game-not-found');
  // The game's own page says it.
  const isNews = value?.isDeclined === true && !isShown(gameId);

  useEffect(() => {
    if (isAnswered && !isNews) forget();
  }, [isAnswered, isNews]);

  if (!isNews) return null;
  return (
    <Banner onDismiss={forget}>
      <Name player={value.game.invited} /> declined your {value.game.rematchOf ? 'rematch' : 'invitation'}.
    </Banner>
  );
}
