import { readId } from '#contract';
import { type Aggregate, idOf, type Past, streamOf } from '#event-store';
import { PLAYER } from '#players';
import { isEndedByAdmin } from './domain/adjudicate.js';
import { voidAsCorrected } from './domain/correct-game.js';
import { decideAgain, decideByItsRules, forfeiter, isTimeOut } from './domain/decide-again.js';
import type { GameEvent } from './domain/events.js';
import { evolve, replay } from './domain/evolve.js';
import type { Game } from './domain/game.js';
import { GameNotFound } from './domain/refusals.js';

const unchanged = (data: object): object => data;

/** It fills in only what is missing, so what an earlier upcaster has supplied stays. */
const byEdition =
  (rulesEdition: number) =>
  (data: object): object => ({ rulesEdition, ...data });

export const GAME: Aggregate<Game, GameEvent> = {
  category: 'game',
  schemas: {
    // Version 2 added `bot` and `rated`.
    PlayerJoined: { upcasters: [unchanged] },
    DiscDropped: {},
    DrawOffered: {},
    DrawDeclined: {},
    RematchOffered: {},
    GameUnvoided: {},
    // Version 2 added clocks, the computer and `first`; 3 the perfect computer, records and tournaments; 4 the edition, `corrects`, openings and bots.
    GameCreated: { upcasters: [unchanged, unchanged, byEdition(1)] },
    // Version 2 added aborts and annulments.
    GameCancelled: { upcasters: [unchanged] },
    // Version 2 added `correctedBy`.
    GameVoided: { upcasters: [unchanged] },
    // Version 2 came with edition 2 of the rules, and 3 says so in its data.
    GameWon: { upcasters: [byEdition(1), byEdition(2)] },
    GameDrawn: { upcasters: [byEdition(1), byEdition(2)] },
  },
  evolve,
  evolveAll: (game, events) => replay(events, game),
  locate: (game) => ({ game }),

  async decideAgain(game, event, { id, by, stateOf }) {
    const {
      gameId = id,
      rematchOf,
      playedAt,
      playerId,
      invited,
    } = event.type === 'GameCreated' ? event.data : {};
    if (gameId !== id) throw new Error('It names another game.');

    // Nobody else vouches for the players of a record, since they are not its actor.
    for (const player of playedAt ? [playerId, invited] : [])
      if (!(await stateOf(PLAYER, String(player))))
        throw new Error(`Player ${String(player)} is not registered.`);

    await requireBotsNamed(game, event, stateOf);

    // Ever, and not now: a forfeit can cross with a reinstatement.
    const leaver =
      game && by.kind === 'system' && !isTimeOut(event) && !isEndedByAdmin(event) && forfeiter(game, event);
    if (leaver && !(await stateOf(PLAYER, leaver))?.hasDeparted)
      throw new Error(`Player ${leaver} was never suspended or erased.`);

    if (!rematchOf) {
      const decided = decideByItsRules(game, event, by);
      if (!game?.corrects || !decided.some(({ type }) => type === 'GameWon' || type === 'GameDrawn'))
        return decided;
      const voided = voidAsCorrected(found(await stateOf(GAME, game.corrects)), { by }, id);
      return [...decided, { ...voided, stream: streamOf(GAME, game.corrects) }];
    }
    return decideAgain(await stateOf(GAME, rematchOf), event, by).map((decided) =>
      decided.type === 'RematchOffered' ? { ...decided, stream: streamOf(GAME, rematchOf) } : decided,
    );
  },
};

/** The rules take a game at its word on who is a bot, as a proof must. Here that word is held against their accounts. */
async function requireBotsNamed(
  game: Game | undefined,
  event: GameEvent,
  stateOf: Past['stateOf'],
): Promise<void> {
  if (event.type !== 'GameCreated' && (event.type !== 'PlayerJoined' || game?.invited !== null)) return;
  const { playerId } = event.data;
  const [seated, named] =
    event.type === 'GameCreated'
      ? [[playerId, event.data.invited], event.data.bots]
      : [[playerId], event.data.bot && [playerId]];

  for (const id of seated.filter((id) => id !== null)) {
    const isBot = (await stateOf(PLAYER, id))?.bot ?? false;
    if (isBot !== (named?.includes(id) ?? false))
      throw new Error(`Player ${id} is a ${isBot ? 'bot' : 'person'}, and it says otherwise.`);
  }
}

/** What was looked up by a game's id, which must exist. */
export function found<Value>(value: Value | null | undefined): Value {
  if (value === undefined || value === null) throw new GameNotFound();
  return value;
}

/** From the id as a client typed it. */
export function readGameId(text: string): string {
  return found(readId(text));
}

export function gameIdOf(stream: string): string {
  return idOf(GAME, stream);
}
