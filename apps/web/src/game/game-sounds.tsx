import { useEffect, useRef, useState } from 'preact/hooks';
import type { Game } from '#client';
import { colorsHere, ownColor } from './own-color.js';
import { type Sound, sound, wakeAudio } from './sounds.js';
import type { Known } from './use-game.js';
import { useTimeLeft } from './use-time-left.js';

/** A page may open with what an earlier visit left in the cache. What it learns within this time is then no news. */
const CATCH_UP_MS = 2000;

/** Sounds what happens to a game while its page is open. It draws nothing, and keeps a clock's ticks from redrawing the page. */
export function GameSounds({ known }: { known: Known }): null {
  const { game } = known;
  const here = colorsHere(game);
  const left = useTimeLeft(known, game.turn ?? game.first);
  const isLow = game.turn !== null && here.includes(game.turn) && left?.isLow === true;
  const [openedAt] = useState(() => performance.now());
  const last = useRef(known);

  useEffect(() => {
    if (game.finishedAt) return undefined;
    const leaving = new AbortController();
    for (const use of ['click', 'keydown']) addEventListener(use, wakeAudio, { signal: leaving.signal });
    wakeAudio();
    return () => leaving.abort();
  }, [game.finishedAt]);

  useEffect(() => {
    const { game: before, since } = last.current;
    last.current = known;
    const isCatchingUp = since < openedAt - CATCH_UP_MS && performance.now() < openedAt + CATCH_UP_MS;
    if (before.id !== game.id || isCatchingUp || (document.hidden && here.length === 0)) return;
    if (game.moves.length > before.moves.length) sound('disc', `${game.id} disc ${game.moves.length}`);
    if (game.finishedAt && before.status === 'playing') sound(endOf(game), `${game.id} end`);
  }, [known]);

  useEffect(() => {
    if (isLow) sound('low', `${game.id} low ${game.turn}`);
  }, [isLow, game.turn]);

  return null;
}

function endOf(game: Game): Sound {
  const [winner, own] = [game.result?.winner, ownColor(game)];
  if (!winner) return 'ended';
  return own && own !== winner ? 'lost' : 'won';
}
