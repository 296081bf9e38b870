import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Color } from '#client';
import { durationText, runningClock } from '#contract';
import { accountIn } from '../state/guest.js';
import { PlayerLink } from '../ui/words.js';
import { Disc } from './board.js';
import type { Known } from './use-game.js';

const LOW_MS = 10_000;

export function Seat({ known: { game, since }, color }: { known: Known; color: Color }): VNode {
  const isToMove = game.turn === color;
  const [, setTick] = useState(0);
  const isRunning = runningClock(game) === color;
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setTick(performance.now()), 200) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);

  const left =
    game.clock && Math.max(0, game.clock.remainingMs[color] - (isRunning ? performance.now() - since : 0));
  const isMine =
    accountIn(game, game.players[color]) &&
    !Object.values(game.players).every((player) => accountIn(game, player));
  const notes = [isMine && 'You', isToMove && 'To move', game.result?.winner === color && 'Winner'].filter(
    Boolean,
  );

  return (
    <div class={`seat ${isToMove || game.result?.winner === color ? 'active' : ''}`}>
      <Disc color={color} />
      <div class="seat-name">
        <strong>
          <PlayerLink player={game.players[color]} />
        </strong>
        <small class="muted">{notes.join(' · ')}</small>
      </div>
      {left !== null && (
        <span
          class={`clock ${left < LOW_MS ? 'low' : ''}`}
          role="timer"
          aria-label={`Time left for ${color}`}
        >
          {durationText(left)}
        </span>
      )}
    </div>
  );
}
