import type { VNode } from 'preact';
import type { Tournament } from '#client';
import { counted } from '../ui/words.js';
import { BreakCountdown } from './countdown.js';

const ENDINGS = {
  organiser: 'the organiser finished it',
  'too-few-players': 'too few players were left',
  'no-pairing': 'those who were left could not be paired without a repeat',
};

/** Why no game is being played, where the round's results do not say. */
export function StageNote({ tournament }: { tournament: Tournament }): VNode {
  const { status, round, endedEarly, isHeld, breakEndsAt, warning } = tournament;
  return (
    <p class="note stage-note">
      {status === 'cancelled' && 'This tournament was cancelled, and has no winner.'}
      {endedEarly && `It ended early, after ${counted(round, 'round')}: ${ENDINGS[endedEarly]}.`}
      {endedEarly && warning && ` ${warning}`}
      {status === 'running' && isHeld && 'A round was taken back. The organiser will pair it again.'}
      {status === 'running' && breakEndsAt && (
        <BreakCountdown subject={`Round ${round}`} endsAt={breakEndsAt} />
      )}
    </p>
  );
}
