import { type Game, isProblem, type KeyOption, newKey, type RecordRequest } from '#client';
import { addDays, dayAt } from '../../state/days.js';
import { isRefusal } from '../../state/use-read.js';
import { OWN_ZONE } from '../../state/zone.js';
import { admin } from '../admin.js';
import { amend, type Draft, draft, NEXT_GAME } from './draft.js';
import { playOut } from './play-out.js';

export const today = (): string => dayAt(Date.now(), OWN_ZONE);

/** Sends the draft, or sends again what has had no answer. */
export async function saveRecord(): Promise<Game> {
  const request = draft.value.unanswered ?? requestFor(draft.value);
  // The tab may have been locked meanwhile.
  const settle = (changes: Partial<Draft>): void => {
    if (draft.value.unanswered === request) amend(changes);
  };

  amend({ unanswered: request });
  try {
    const game = await admin().recordGame(request);
    settle(NEXT_GAME);
    return game;
  } catch (failure) {
    if (isProblem(failure, 'idempotency-key-reused')) {
      settle(NEXT_GAME);
      throw new Error('The game was recorded when it was first sent. Find it under Games.', {
        cause: failure,
      });
    }
    if (isRefusal(failure)) settle({ unanswered: null });
    throw failure;
  }
}

function requestFor(entered: Draft): RecordRequest & KeyOption {
  const { first, second, color, rated, day } = entered;
  const played = playOut(entered);
  if (played instanceof Error) throw played;
  if (!first || !second) throw new Error(`Choose the ${first ? 'second' : 'first'} player.`);
  const winner = played.winner ?? entered.winner;
  if (!winner) throw new Error('The moves do not end the game, so choose its result.');

  return {
    first: first.id,
    second: second.id,
    ...played.shape,
    moves: [...played.moves],
    winner,
    color,
    rated: rated === 'yes',
    playedAt: timeOn(day ?? today()),
    tz: OWN_ZONE,
    idempotencyKey: newKey(),
  };
}

/** Nothing for today, which the service takes as now. Noon is on the same day in most other zones. */
function timeOn(day: string): string | undefined {
  if (!addDays(day, 0)) throw new Error('Choose the day on which it was played.');
  if (day > today()) throw new Error('That day is in the future.');
  return day === today() ? undefined : `${day} 12:00`;
}
