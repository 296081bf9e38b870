import { route } from '../state/route.js';

/** Whether this tab is at that game's page. */
export function isShown(gameId: string | null): boolean {
  return gameId !== null && route.value.path.join('/') === `games/${gameId}`;
}
