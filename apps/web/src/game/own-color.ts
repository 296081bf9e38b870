import type { Color, Game } from '#client';
import { COLORS } from '#rules';
import { accountIn } from '../state/guest.js';

/** Those for which this tab acts: none for a spectator, and both for two at one screen. */
export function colorsHere(game: Game): Color[] {
  return COLORS.filter((color) => accountIn(game, game.players[color]));
}

/** Only if one player is at this screen. */
export function ownColor(game: Game): Color | undefined {
  const [own, other] = colorsHere(game);
  return other ? undefined : own;
}
