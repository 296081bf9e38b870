import { isBalanced, type Opening } from '#contest';
import { Board, isClassic, type Shape } from '#rules';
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
  readonly opening?: Opening;
}

/** Nobody has to join, so a player who stays away runs out of time. */
export function startPairedGame({
  first,
  second,
  tournamentId,
  showUpSeconds,
  rulesEdition,
  opening,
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
    {
      type: 'GameCreated',
      data: { ...data, tournamentId, showUpSeconds, ...edition, ...(opening && { openingMoves: opening }) },
    },
    { type: 'PlayerJoined', data: { playerId: second, color: 'green' } },
    ...(opening ? givenDiscs({ columns, rows, connect }, opening) : []),
  ];
}

/** They read no clock, and earn no time. */
function givenDiscs(shape: Shape, opening: Opening): GameEvent[] {
  if (!isClassic(shape) || !isBalanced(opening)) throw new Error('Its opening is not a draw by the book.');
  let board = Board.empty(shape);
  return opening.map((column, index) => {
    const color = index % 2 === 0 ? 'red' : 'green';
    const dropped = board.drop(column, color);
    board = dropped.board;
    return { type: 'DiscDropped', data: { color, column, row: dropped.row } };
  });
}

export function startPairedAgain({ data }: GameCreated): GameEvent[] {
  const {
    playerId: first,
    invited: second,
    tournamentEdition: rulesEdition = 1,
    openingMoves: opening,
  } = data;
  return startPairedGame({ ...data, first, second, rulesEdition, opening } as PairedGame);
}
