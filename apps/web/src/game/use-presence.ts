import { useEffect, useState } from 'preact/hooks';
import type { Color, Game } from '#client';
import { opponentOf } from '#rules';
import { accountIn } from '../state/guest.js';
import { lostStreams } from '../state/streams.js';
import { useRead } from '../state/use-read.js';
import { ownColor } from './own-color.js';

const POLL_MS = 4000;

/** Longer than a poll: after an outage, the first player to return finds the other absent. */
const DOUBT_MS = POLL_MS + 1000;

const BACK_MS = 8000;

export interface Opponent {
  readonly color: Color;
  readonly state: 'here' | 'gone' | 'back';
}

/** Only for the one player at this screen, in a live game against somebody else, and while this page is in touch. */
export function usePresence(game: Game): Opponent | undefined {
  const own = ownColor(game);
  const account = own && game.status === 'playing' && !game.computer && accountIn(game, game.players[own]);
  const color = opponentOf(own ?? game.first);
  // Asking with the player's own token also shows them as present, in a tab that has no stream or reads with a key.
  const { value, error, isChanging } = useRead(
    ['presence', game.id, own],
    (client) => client.withToken(account ? account.token : '').presence(game.id),
    { enabled: Boolean(account), everyMs: POLL_MS, inBackground: true },
  );
  const isKnown = account && !error && !isChanging && lostStreams.value.length === 0;
  const isPresent = isKnown ? value?.[color] : undefined;

  const [isGone, setGone] = useState(false);
  const [wasGone, setWasGone] = useState(false);
  // A disc is newer than the last answer.
  const discs = Math.floor((game.moves.length + (color === game.first ? 1 : 0)) / 2);
  useEffect(() => {
    setGone(false);
    if (isPresent === undefined) return undefined;
    const timer = isPresent
      ? setTimeout(() => setWasGone(false), BACK_MS)
      : setTimeout(() => [setGone, setWasGone].forEach((set) => set(true)), DOUBT_MS);
    return () => clearTimeout(timer);
  }, [isPresent, discs]);
  useEffect(() => setWasGone(false), [game.id]);

  if (isPresent) return { color, state: wasGone ? 'back' : 'here' };
  return isPresent === false && isGone ? { color, state: 'gone' } : undefined;
}
