import { useEffect } from 'preact/hooks';
import type { Game } from '#client';
import { adminToken } from '../state/accounts.js';
import { tell } from '../state/notices.js';
import { go, route } from '../state/route.js';
import { isStreaming } from '../state/streams.js';

/** Whether leaving the page could lose a game on time, or an organiser's work. */
function isOccupied(playing: readonly Game[]): boolean {
  const [section, id] = route.value.path;
  if (section === 'games') return playing.some((game) => game.id === id);
  if (section === 'sign-in') return true;
  if (!adminToken.value) return false;

  const fields = document.querySelectorAll<HTMLInputElement>('.organiser :is(input, textarea)');
  return (
    section === 'admin' ||
    (section === 'tournaments' && id === 'new') ||
    document.querySelector('dialog[open]') !== null ||
    [...fields].some(({ value }) => value !== '')
  );
}

/** Takes the player to a tournament's game that has `begun`, in the tab that was last used. `playing` are all their live games. */
export function useGameCall(begun: readonly Game[], playing: readonly Game[]): void {
  const gameId = begun.findLast(({ tournamentId }) => tournamentId)?.id;
  const isCalled = gameId !== undefined && isStreaming.value && !isOccupied(playing);

  useEffect(() => {
    if (!isCalled) return;
    tell('Your tournament game has begun.');
    go(`games/${gameId}`);
  }, [isCalled, gameId]);
}
