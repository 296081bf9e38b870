import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Game, isProblem, type Registration } from '#client';
import { ownDiscsOf } from '../game/own-discs.js';
import { noteGame, useGameRead } from '../game/use-game.js';
import { refreshSoon } from '../state/cache.js';
import { tell, warning } from '../state/notices.js';
import { stored } from '../state/stored.js';
import { useStream } from '../state/streams.js';
import { useRead } from '../state/use-read.js';
import { useGameCall } from '../tournaments/use-game-call.js';
import { Banner } from '../ui/notices.js';
import { Name, termsText } from '../ui/words.js';
import { InvitationAlerts } from './invitations.js';
import { isShown } from './is-shown.js';
import { useLeaving, useReturn } from './leaving.js';
import { dropSeek, type Seek, seeks, useRenewal } from './seeks.js';

const MAX_ALERTS = 3;

/** The last games that a player here has seen begin. */
export const seen = stored<string[]>('localStorage', 'seen-games', []);

export function markSeen(gameId: string): void {
  if (!seen.value.includes(gameId)) seen.value = [...seen.value, gameId].slice(-100);
}

/** Follows the signed-in player's games on every page, and says for which they wait, to which they are invited, and which have begun without them. */
export function GameAlerts({ account }: { account: Registration }): VNode {
  const isFollowed = useStream(account.token, {
    watch: (client, options) => client.withToken(account.token).watchMyGames(options),
    onConnect: () => ['my-games', 'begun', 'invitations'].forEach((key) => refreshSoon(key)),
    onUpdate({ game, event }) {
      if (seeks.value.some(({ gameId }) => gameId === game.id)) noteGame(game, event);
      if (event) refreshSoon('my-games');
      if (event && game.invited && game.version <= 2) refreshSoon('invitations');
      if (event && (ownDiscsOf(game) <= 2 || game.finishedAt)) refreshSoon('begun');
    },
  });
  const { value } = useRead(['begun', account.id], (client) =>
    client.games({ player: account.id, status: 'playing', limit: 50 }),
  );
  const begun = value?.items.filter(
    (game) => isYetToMove(account, game) && !seen.value.includes(game.id) && !isShown(game.id),
  );
  useGameCall(begun ?? [], value?.items ?? []);

  return (
    <>
      {seeks.value
        .filter(({ playerId }) => playerId === account.id)
        .map((seek) => (
          <Seeking key={seek.gameId} {...{ account, seek, isFollowed }} />
        ))}
      <InvitationAlerts account={account} isPlaying={value?.items.some(({ id }) => isShown(id)) ?? false} />
      {begun?.slice(0, MAX_ALERTS).map(({ id, players }) => (
        <Banner key={id} onDismiss={() => markSeen(id)}>
          Your game against <Name player={players.red?.id === account.id ? players.green : players.red} /> has
          begun. <a href={`#/games/${id}`}>Go to the game</a>
        </Banner>
      ))}
    </>
  );
}

function Seeking({
  account,
  seek,
  isFollowed,
}: {
  account: Registration;
  seek: Seek;
  isFollowed: boolean;
}): VNode | null {
  const { value, error } = useGameRead(seek.gameId, isFollowed);
  const game = value?.game;
  const isOver = !seek.leftAt && (game ? game.status !== 'waiting' : isProblem(error, 'game-not-found'));
  useRenewal(account, seek);
  useLeaving(account, seek);
  useReturn(account, seek);

  useEffect(() => {
    if (!isOver) return;
    dropSeek(seek);
    if (game?.status !== 'cancelled' || isShown(game.id)) return;
    const sentence = `You are no longer waiting for a quick match on ${termsText(game)}.`;
    if (document.hidden) warning.value = sentence;
    else tell(sentence);
  }, [isOver]);

  if (!game || isOver || seek.leftAt || isShown(game.id)) return null;
  return (
    <Banner>
      You are waiting for an opponent on {termsText(game)}. <a href={`#/games/${game.id}`}>See the game</a>
    </Banner>
  );
}

function isYetToMove({ id }: Registration, game: Game): boolean {
  const { players, first, openingDiscs, computer } = game;
  const isFirstToChoose = (players[first]?.id === id) === (openingDiscs % 2 === 0);
  return !computer && ownDiscsOf(game) < (isFirstToChoose ? 1 : 2);
}
