import { createGame, LONGEST_SIDE } from './create-game.js';
import type { GameCreated, GameEvent, PlayerId, Terms } from './events.js';

export interface PairedGame extends Terms {
  readonly gameId: string;
  readonly tournamentId: string;
  readonly first: PlayerId;
  readonly second: PlayerId;
  readonly showUpSeconds: number;
}

/** Nobody has to join, so a player who stays away runs out of time. */
export function startPairedGame({
  first,
  second,
  tournamentId,
  showUpSeconds,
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
    clock,
  } as const;
  const [{ data }] = createGame(setup, LONGEST_SIDE) as [GameCreated];
  return [
    { type: 'GameCreated', data: { ...data, tournamentId, showUpSeconds } },
    { type: 'PlayerJoined', data: { playerId: second, color: 'green' } },
  ];
}

export function startPairedAgain({ data }: GameCreated): GameEvent[] {
  return startPairedGame({ ...data, first: data.playerId, second: data.invited } as PairedGame);
}
