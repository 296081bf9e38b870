import { createGame, LONGEST_SIDE } from './create-game.js';
import type { GameCreated, GameEvent, PlayerId, Terms } from './events.js';

export interface PairedGame extends Terms {
  readonly gameId: string;
  readonly tournamentId: string;
  readonly first: PlayerId;
  readonly second: PlayerId;
  readonly bots?: readonly PlayerId[];
  readonly showUpSeconds: number;
  /** The tournament’s, which decides how its games treat a player who stays away. */
  readonly rulesEdition: 1 | 2;
}

/** Nobody has to join, so a player who stays away runs out of time. */
export function startPairedGame({
  first,
  second,
  tournamentId,
  showUpSeconds,
  rulesEdition,
  ...terms
}: PairedGame): GameEvent[] {
  const { gameId, columns, rows, connect, rated, clock } = terms;
  const setup = {
    gameId,
    playerId: first,
    color: 'red',
    columns,
    rows,
    connect,
    rated,
    invited: second,
    bots: terms.bots,
    clock,
  } as const;
  const [{ data }] = createGame(setup, LONGEST_SIDE) as [GameCreated];
  const edition = rulesEdition === 2 && { tournamentEdition: rulesEdition };
  return [
    { type: 'GameCreated', data: { ...data, tournamentId, showUpSeconds, ...edition } },
    { type: 'PlayerJoined', data: { playerId: second, color: 'green' } },
  ];
}

export function startPairedAgain({ data }: GameCreated): GameEvent[] {
  const { playerId: first, invited: second, tournamentEdition: rulesEdition = 1 } = data;
  return startPairedGame({ ...data, first, second, rulesEdition } as PairedGame);
}
