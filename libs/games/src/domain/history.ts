import type { GameEvent } from './events.js';

export function countMoves(history: readonly GameEvent[]): number {
  return history.filter((event) => event.type === 'DiscDropped').length;
}

/** The history once that many discs had been dropped, with the result if the last of them decided it. */
export function upToMove<Event extends GameEvent>(history: readonly Event[], move: number): Event[] {
  const start = history.findLastIndex(({ type }) => type === 'GameCreated' || type === 'PlayerJoined');
  const discs = history.flatMap(({ type }, index) => (type === 'DiscDropped' ? index : []));
  const last = discs[move - 1] ?? start;
  return history.slice(0, last + (isDecidedByDisc(history[last + 1]) ? 2 : 1));
}

function isDecidedByDisc(event: GameEvent | undefined): boolean {
  const isOutcome = event?.type === 'GameWon' || event?.type === 'GameDrawn';
  return isOutcome && ['line', 'board-full'].includes(event.data.reason);
}
