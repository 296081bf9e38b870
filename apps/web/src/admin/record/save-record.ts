import { type Game, isProblem, newKey } from '#client';
import { addDays, dayAt } from '../../state/days.js';
import { isRefusal } from '../../state/use-read.js';
import { OWN_ZONE } from '../../state/zone.js';
import { admin } from '../admin.js';
import { amend, beginNextGame, type Draft, draft, type GameRequest } from './draft.js';
import { playOut } from './play-out.js';

export const today = (): string => dayAt(Date.now(), OWN_ZONE);

/** Sends the draft's request, or sends again the one that has had no answer. */
export async function saveRecord(request: GameRequest): Promise<Game> {
  const { correction } = draft.value;
  // The tab may have been locked meanwhile.
  const settle = (change: () => void): void => {
    if (draft.value.unanswered === request) change();
  };

  amend({ unanswered: request });
  try {
    const game = await (correction
      ? admin().correctGame(correction.gameId, request)
      : admin().recordGame(request));
    settle(beginNextGame);
    return game;
  } catch (failure) {
    if (isProblem(failure, 'idempotency-key-reused')) {
      settle(beginNextGame);
      throw new Error('The game was recorded when it was first sent. Find it under Games.', {
        cause: failure,
      });
    }
    if (isRefusal(failure)) settle(() => amend({ unanswered: null }));
    if (isProblem(failure, 'game-corrected'))
      throw new Error(
        'This game has been corrected meanwhile, so your correction is not stored. Open the game to see how.',
        { cause: failure },
      );
    throw failure;
  }
}

export function requestFor(entered: Draft): GameRequest {
  const { first, second, color, rated, day, correction } = entered;
  const played = playOut(entered);
  if (played instanceof Error) throw played;
  if (!first || !second)
    throw new Error(
      `Choose the ${first ? 'second' : 'first'} player. A typed name counts once it is chosen.`,
    );
  const winner = played.winner ?? entered.winner;
  if (!winner) throw new Error('Choose the result.');
  if (entered.winner && entered.winner !== winner)
    throw new Error('The moves give another result. Change the result or the moves, or clear the moves.');

  return {
    first: first.id,
    second: second.id,
    ...played.shape,
    moves: [...played.moves],
    winner,
    color,
    rated: rated === 'yes',
    playedAt: correction ? correctedTime(day ?? today(), correction.day) : timeOn(day ?? today()),
    note: correction?.note,
    tz: OWN_ZONE,
    idempotencyKey: newKey(),
  };
}

/** Nothing for the same day, which leaves the time as it was. */
function correctedTime(day: string, before: string): string | undefined {
  return day === before ? undefined : (timeOn(day) ?? new Date().toISOString());
}

/** Nothing for today, which the service takes as now. Noon is on the same day in most other zones. */
function timeOn(day: string): string | undefined {
  if (!addDays(day, 0)) throw new Error('Choose the day on which it was played.');
  if (day > today()) throw new Error('That day is in the future.');
  return day === today() ? undefined : `${day} 12:00`;
}
