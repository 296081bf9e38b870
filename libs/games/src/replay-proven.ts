import { isDeepStrictEqual } from 'node:util';
import type * as Wire from '#contract';
import { Aggregates, type HashedEvent, streamOf } from '#event-store';
import { type Principal, principalOf } from '#principal';
import { BadProof } from '#proofs';
import { EditionCheck } from '#rules';
import { voidAsCorrected } from './domain/correct-game.js';
import { begin } from './domain/create-game.js';
import { decideByItsRules } from './domain/decide-again.js';
import type { GameEvent, RecordedGameEvent } from './domain/events.js';
import { evolve } from './domain/evolve.js';
import type { Game } from './domain/game.js';
import { gameView, playersOf } from './game-view.js';
import { GAME } from './game.aggregate.js';

/** Plays a proof's events again by the rules. A proof has no names, so each player is called by their id. */
export function replayProven(history: readonly HashedEvent[]): Wire.Game {
  const aggregates = new Aggregates();
  aggregates.register(GAME);
  const editions = new EditionCheck();
  let game: Game | undefined;
  /** What the last command must also have recorded. */
  let owed: GameEvent[] = [];

  for (const [index, stored] of history.entries()) {
    const name = `Event ${index + 1} of the game`;
    if (stored.version >= 1 && stored.version <= index)
      throw BadProof.because(`Event ${stored.version} of the game is there twice.`);
    const isNext = stored.version === index + 1 && (!game || stored.stream === streamOf(GAME, game.id));
    if (!isNext) throw BadProof.because(`${name} is missing.`);
    try {
      const event = aggregates.upcast<GameEvent>(stored);
      const [expected, ...rest] =
        owed.length > 0 ? owed : decide(game, event, principalOf(String(stored.actor)));
      if (!expected) throw new Error(`No command by ${String(stored.actor)} gives it.`);
      const data = editions.expected(expected.data, event.data, stored.data);
      if (expected.type !== event.type || !isDeepStrictEqual(data, event.data))
        throw new Error(`The rules give ${expected.type} ${JSON.stringify(data)}.`);
      [game, owed] = [evolve(game, event), rest];
      if (stored.stream !== streamOf(GAME, game.id)) throw new Error('It names another game.');
    } catch (error) {
      throw BadProof.because(`${name} breaks the rules. ${(error as Error).message}`);
    }
  }

  if (owed[0])
    throw BadProof.because(
      `Event ${history.length + 1} of the game is missing: the rules follow with ${owed[0].type}.`,
    );
  if (game?.status !== 'finished') throw BadProof.because('Its events end before the game has a result.');
  return gameView(game, new Map(playersOf(game).map((id) => [String(id), String(id)])));
}

/** What ties a rematch or a correction to another game rests on that game, so it is taken as it stands. */
function decide(game: Game | undefined, event: RecordedGameEvent, by: Principal): GameEvent[] {
  if (event.type === 'RematchOffered') return [{ type: event.type, data: event.data }];
  if (event.type === 'GameCreated' && event.data.rematchOf) return begin(event.data);
  if (game && event.type === 'GameVoided' && event.data.correctedBy && by.kind === 'admin')
    return [voidAsCorrected(game, { by }, event.data.correctedBy)];
  return decideByItsRules(game, event, by);
}
